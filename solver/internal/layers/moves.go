package layers

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// standOn queues each move from a new state, unless an earlier one is as good.
func (s *search) standOn(at grid.Cell, layer int32, last footprint) {
	g, cells, here := s.game, *s.layers[layer], footprint(len(*s.trail))
	cells[at] |= stood
	*s.trail = append(*s.trail, last)
	for _, move := range g.Directions() {
		first, allowed := g.Facing(at, move)
		if !allowed || cells[first]&headedFor != 0 {
			continue
		}
		if move.Diagonal() {
			if _, allowed = g.Ahead(at, move); !allowed {
				continue
			}
		}
		switch {
		case g.Between: // it may come to the cell over another kind of edge
			first = g.Beside(first, move)
		case g.OnIce(first): // the direction matters
		case !g.RootTwo || !move.Diagonal():
			cells[first] |= headedFor
		case cells[first]&headedForAtRootTwo == 0:
			cells[first] |= headedForAtRootTwo
		default:
			continue
		}
		s.queue.Push(g.Price(first, move), ticket{at, layer, here<<3 | footprint(move)})
	}
}

// play makes a move, and returns where it ends. One that leads to nothing new may end where it began.
func (s *search) play(t ticket) (at grid.Cell, layer int32, won bool, err error) {
	g, move := s.game, t.last.move()
	from, to := t.from, g.Beside(t.from, move)
	if g.Tiles[to] == grid.FloorTile && !g.OnIce(to) && !g.Between && s.census == nil { // as for most moves
		return to, t.layer, false, nil
	}
	for cells, allowed := *s.layers[t.layer], true; allowed && g.OnIce(to) && g.Tiles[to].Plain(); to, allowed = g.Ahead(from, move) {
		if cells[to]&(1<<move) != 0 {
			return t.from, t.layer, false, nil
		}
		from, cells[to] = to, cells[to]|1<<move
	}

	copy(s.scratch, s.states.At(t.layer))
	s.scratch.Place(from)
	next := g.Step(s.scratch, move)
	at, layer, won = s.scratch.At(), t.layer, g.Won(s.scratch)
	if s.census != nil {
		s.census.Note(from, next, at)
	}
	if next.Event.Allowed() && next.Event != play.Moved {
		layer, err = s.layerOf(s.scratch)
	}
	return at, layer, won, err
}
