package layers

import (
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// goOn queues where each move from the latest state leads, unless an earlier one is as good.
func (s *search) goOn(from ticket, cells []notes) {
	g, at, here := s.game, from.at, footprint(len(s.trail)-1)<<3
	var lasts [len(play.Moves)]grid.Cell
	for ways := s.openWays(at, cells, &lasts); ways != 0; ways &= ways - 1 {
		move := play.Move(bits.TrailingZeros8(ways) & 7)
		if move.Diagonal() || cells[at]&special != 0 {
			if _, allowed := g.Ahead(at, move); !allowed {
				continue
			}
		}
		last := at
		if s.rink != nil && !move.Diagonal() {
			last = lasts[move&3]
		}
		to := ticket{endOf(cells, last, g.Beside(last, move)-last), from.layer, here | footprint(move)}
		switch price, end := g.Price(g.Beside(at, move), move), &cells[to.at]; {
		case *end&special != 0 || s.census != nil || move.Diagonal() && *end&slippery != 0:
			s.step(at, last, to)
		case price == 0 || price&1 == 0 && s.rink == nil: // else a slide there may yet cost less
			*end |= closed
			s.queue.Push(price, to)
		case *end&rootTwo == 0 || s.rink != nil:
			*end |= rootTwo
			s.queue.Push(price, to)
		}
	}
}

// endOf returns the cell after the last that a move surely gets to, or that one if a wall stops it.
func endOf(cells []notes, last, ahead grid.Cell) grid.Cell {
	return last + ahead*grid.Cell(^cells[last+ahead]&wall/wall)
}

// openWays has a bit for each move that may lead to something new. It hardly
// branches, since which those are cannot be foreseen.
func (s *search) openWays(at grid.Cell, cells []notes, lasts *[len(play.Moves)]grid.Cell) uint8 {
	g, stride := s.game, grid.Cell(s.game.Stride())
	up, down, left, right := at-stride, at+stride, at-1, at+1
	if s.rink != nil {
		s.rink.Lasts(at, lasts)
		up, down = endOf(cells, lasts[play.Up], -stride), endOf(cells, lasts[play.Down], stride)
		left, right = endOf(cells, lasts[play.Left], -1), endOf(cells, lasts[play.Right], 1)
	}
	ways := ^cells[up]&closed<<play.Up | ^cells[down]&closed<<play.Down | ^cells[left]&closed<<play.Left | ^cells[right]&closed<<play.Right
	for _, move := range g.Directions()[len(play.Moves):] {
		if first := cells[g.Beside(at, move)]; first&(closed|slippery) != closed { // a slide goes on over what is closed
			ways |= 1 << move
		}
	}
	return uint8(ways)
}

// step leaves a move to the game, from the last cell that it surely gets to.
func (s *search) step(from, last grid.Cell, to ticket) {
	g, move, state := s.game, play.Move(to.way&7), s.stateAt(to.layer, last)
	next := g.Step(state, move)
	if to.at = state.At(); s.census != nil {
		s.census.Note(last, next, to.at)
	}
	if last != from {
		next.Price = g.Price(g.Beside(from, move), move)
	} else if !next.Event.Allowed() {
		return
	}
	if next.Event.Allowed() && next.Event != play.Moved {
		to.layer = s.layerOf(state)
	}
	if cells := s.layers[to.layer]; cells == nil || (*cells)[to.at]&stood == 0 {
		s.queue.Push(next.Price, to)
	}
}
