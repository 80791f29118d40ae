package push

import (
	"iter"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A position is the player's cell, and then those of the boxes in rising order.
type position = play.State

// A shove is a walk to a box and one push of it.
type shove struct {
	box   grid.Cell
	move  play.Move
	moves int32
}

// A walker finds the shoves from a position by a breadth-first search.
type walker struct {
	game   *play.Game
	filled []bool      // by cell: a wall, or a box of the position at hand
	moves  *[]int32    // by cell: 1 more than the moves there, or 0
	walked []grid.Cell // the cells that have those
	shoves []shove
}

var visited wave.Pool[[]int32]

// walkerBytes is the memory that a walker takes for each cell.
const walkerBytes = 1 + 4 + 8

func newWalker(game *play.Game) *walker {
	w := &walker{game: game, filled: walls(game), moves: visited.Get(len(game.Tiles))}
	*w.moves = wave.Zeroed(*w.moves, len(w.filled))
	return w
}

func (w *walker) release() { visited.Put(len(w.filled), w.moves) }

// walk lists the shoves. Unless it is to go everywhere, it ends once there can be no more.
func (w *walker) walk(p position, everywhere bool) {
	g, filled, moves := w.game, w.filled, *w.moves
	for _, at := range w.walked {
		moves[at] = 0
	}
	fill(filled, p[1:], true)
	defer fill(filled, p[1:], false)
	w.shoves = w.shoves[:0]
	for _, box := range p[1:] {
		for _, move := range play.Moves {
			if beyond := g.Beside(grid.Cell(box), move); !filled[beyond] && !filled[g.Beside(grid.Cell(box), move.Opposite())] && g.TakesBox(beyond) {
				w.shoves = append(w.shoves, shove{box: grid.Cell(box), move: move})
			}
		}
	}

	walked, down, found := append(w.walked[:0], p.At()), grid.Cell(g.Stride()), 0
	moves[p.At()] = 1
	for i := 0; i < len(walked); i++ {
		for found < len(w.shoves) && moves[w.behind(w.shoves[found])] != 0 {
			found++
		}
		if found == len(w.shoves) && !everywhere {
			break
		}
		from := walked[i]
		for _, to := range [...]grid.Cell{from - down, from + down, from - 1, from + 1} {
			if !filled[to] && moves[to] == 0 {
				moves[to], walked = moves[from]+1, append(walked, to)
			}
		}
	}
	w.walked = walked
	for i, s := range w.shoves {
		w.shoves[i].moves = moves[w.behind(s)]
	}
}

func (w *walker) behind(s shove) grid.Cell { return w.game.Beside(s.box, s.move.Opposite()) }

// successors yields each shove of the last walk with the position that it leads
// to, whose boxes are filled for as long as it is good.
func (w *walker) successors(p, scratch position) iter.Seq2[shove, position] {
	return func(yield func(shove, position) bool) {
		fill(w.filled, p[1:], true)
		defer fill(w.filled, p[1:], false)
		for _, s := range w.shoves {
			if s.moves == 0 {
				continue
			}
			to, boxes := w.game.Beside(s.box, s.move), scratch[1:]
			copy(scratch, p)
			scratch.Place(s.box)
			boxes[slices.Index(boxes, uint32(s.box))] = uint32(to)
			slices.Sort(boxes)
			w.filled[s.box], w.filled[to] = false, true
			more := yield(s, scratch)
			if w.filled[s.box], w.filled[to] = true, false; !more {
				return
			}
		}
	}
}

// spellBackwards appends the moves of a shove from a position, the last first.
func (w *walker) spellBackwards(route []play.Move, p position, s shove) []play.Move {
	w.walk(p, false)
	route = append(route, s.move)
	for at, moves := w.behind(s), *w.moves; at != p.At(); {
		move := play.Moves[slices.IndexFunc(play.Moves[:], func(m play.Move) bool { return moves[w.game.Beside(at, m.Opposite())] == moves[at]-1 })]
		route, at = append(route, move), w.game.Beside(at, move.Opposite())
	}
	return route
}
