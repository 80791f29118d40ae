package push

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A position is the player's cell, and then those of the boxes in rising order.
type position = play.State

// A shove is a walk to a box and one push of it.
type shove struct {
	box, to grid.Cell
	moves   int32
}

func (s shove) behind() grid.Cell { return 2*s.box - s.to }

// after writes over a position the one that the shove leads to from another.
func (s shove) after(from, there position) {
	copy(there, from)
	there.Place(s.box)
	boxes := there[1:]
	i := slices.Index(boxes, uint32(s.box))
	for ; i+1 < len(boxes) && boxes[i+1] < uint32(s.to); i++ {
		boxes[i] = boxes[i+1]
	}
	for ; i > 0 && boxes[i-1] > uint32(s.to); i-- {
		boxes[i] = boxes[i-1]
	}
	boxes[i] = uint32(s.to)
}

// A walker finds the shoves from a position by a breadth-first search.
type walker struct {
	steps  [len(play.Moves)]grid.Cell
	filled []bool // by cell: a wall or, during a call, a box
	*trodden
	shoves []shove
}

// trodden has the cells of the latest walk.
type trodden struct {
	walked []grid.Cell
	moves  []int32 // by cell: 1 more than the moves there, 0 if none led there, or blocked
}

const blocked = -1

var visited wave.Pool[trodden]

// walkerBytes is the memory that a walker takes for each cell.
const walkerBytes = 1 + 4 + 4

func newWalker(game *play.Game) *walker {
	w := &walker{filled: walls(game), trodden: visited.Get(len(game.Tiles))}
	for _, move := range play.Moves {
		w.steps[move] = game.Beside(game.Start, move) - game.Start
	}
	w.walked, w.moves = slices.Grow(w.walked[:0], len(w.filled)), wave.Zeroed(w.moves, len(w.filled))
	for at, isWall := range w.filled {
		if isWall {
			w.moves[at] = blocked
		}
	}
	return w
}

func (w *walker) release() { visited.Put(len(w.filled), w.trodden) }

func (w *walker) reached(c grid.Cell) bool { return w.moves[c] > 0 }

// flood walks wherever the boxes allow.
func (w *walker) flood(p position) { w.walk(p, append(w.shoves[:0], shove{})) }

// shovesFrom returns those that bring a box to a welcome cell. They are good until the next walk.
func (w *walker) shovesFrom(p position, welcome []bool) []shove {
	filled, shoves := w.filled, w.shoves[:0]
	fill(filled, p[1:], true)
	for _, box := range p[1:] {
		for _, step := range w.steps {
			if s := (shove{box: grid.Cell(box), to: grid.Cell(box) + step}); welcome[s.to] && !filled[s.to] && !filled[s.behind()] {
				shoves = append(shoves, s)
			}
		}
	}
	fill(filled, p[1:], false)
	w.walk(p, shoves)
	w.shoves = shoves[:0]
	for _, s := range shoves {
		if s.moves = w.moves[s.behind()]; s.moves > 0 {
			w.shoves = append(w.shoves, s)
		}
	}
	return w.shoves
}

// walk ends once it has been behind each of some shoves. It takes a cell in without a branch.
func (w *walker) walk(p position, wanted []shove) {
	moves, walked, down := w.moves, w.walked[:cap(w.walked)], w.steps[play.Down]
	for _, at := range w.walked {
		moves[at] = 0
	}
	for _, box := range p[1:] {
		moves[box] = blocked
	}
	walked[0], moves[p.At()] = p.At(), 1
	n := 1
	for i := 0; i < n; i++ {
		if i%32 == 31 {
			for len(wanted) > 0 && moves[wanted[0].behind()] > 0 {
				wanted = wanted[1:]
			}
			if len(wanted) == 0 {
				break
			}
		}
		from := walked[i]
		next := moves[from] + 1
		enter := func(to grid.Cell) {
			known, isNew := moves[to], 0
			if known == 0 {
				known, isNew = next, 1
			}
			moves[to], walked[n] = known, to
			n += isNew
		}
		enter(from - down)
		enter(from + down)
		enter(from - 1)
		enter(from + 1)
	}
	for _, box := range p[1:] {
		moves[box] = 0
	}
	w.walked = walked[:n]
}

// spellBackwards appends the moves of a shove from a position, the last first.
func (w *walker) spellBackwards(route []play.Move, p position, s shove) []play.Move {
	w.walk(p, []shove{s})
	route = append(route, play.Move(slices.Index(w.steps[:], s.to-s.box)))
	for at := s.behind(); at != p.At(); {
		move := slices.IndexFunc(w.steps[:], func(step grid.Cell) bool { return w.moves[at-step] == w.moves[at]-1 })
		route, at = append(route, play.Move(move)), at-w.steps[move]
	}
	return route
}
