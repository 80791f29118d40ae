package play

import (
	"iter"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// The last words of a State are the cells of the boxes, in rising order.
func (g *Game) boxWords(s State) []uint32 { return s[len(s)-g.boxes:] }

// Boxes yields the cells that have a box, in rising order.
func (g *Game) Boxes(s State) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for _, at := range g.boxWords(s) {
			if !yield(grid.Cell(at)) {
				return
			}
		}
	}
}

// HasBox reports whether a box is on a cell.
func (g *Game) HasBox(s State, c grid.Cell) bool {
	_, found := slices.BinarySearch(g.boxWords(s), uint32(c))
	return found
}

// TakesBox reports whether a box may be pushed to a cell that has none.
func (g *Game) TakesBox(c grid.Cell) bool {
	role := g.Written[c].Role()
	return role == grid.Floor || role == grid.Start || role == grid.Box
}

// IsTarget reports whether the goal wants a box on a cell.
func (g *Game) IsTarget(c grid.Cell) bool { return g.SurfaceAt(c)&grid.Target != 0 }

// EmptyTargets returns how many targets have no box.
func (g *Game) EmptyTargets(s State) int {
	if g.Goal != grid.Boxes {
		return 0
	}
	return int(s[leftWord])
}

func (g *Game) placeBoxes(s State) {
	boxes := g.boxWords(s)[:0]
	s[leftWord] += uint32(len(g.CellsWith(grid.Target)))
	for _, at := range g.Marks {
		if g.Tiles[at].Role() == grid.Box {
			boxes = append(boxes, uint32(at))
			s[leftWord] -= g.targetsAt(at)
		}
	}
}

func (g *Game) targetsAt(c grid.Cell) uint32 {
	return uint32(g.SurfaceAt(c) & grid.Target / grid.Target)
}

// amongBoxes makes a push, or says why a box stops a move that Ahead allows. It
// returns Moved, and does nothing, if no box is concerned.
func (g *Game) amongBoxes(s State, move Move, mayPush bool) Event {
	to, boxes := g.Beside(s.At(), move), g.boxWords(s)
	i, found := slices.BinarySearch(boxes, uint32(to))
	switch {
	case move.Diagonal() && g.solidCorners(s, s.At(), move) > g.SolidCorners:
		return CutsCorner
	case !found:
		return Moved
	}
	beyond := g.Beside(to, move)
	if !mayPush || move.Diagonal() || !g.TakesBox(beyond) || g.HasBox(s, beyond) {
		return HitBox
	}
	boxes[i] = uint32(beyond)
	slices.Sort(boxes)
	s[leftWord] += g.targetsAt(to) - g.targetsAt(beyond)
	s.Place(to)
	return Pushed
}
