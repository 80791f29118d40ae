package general

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// These bound the cells that are visited, and the entries that are kept, to
// measure the distances from the landmarks to what they must fetch.
const maxTableWork, maxTableEntries = 1 << 28, 1 << 22

// mostTargets returns how many targets a table of distances may have.
func (n *network) mostTargets() int {
	return min(maxTableWork/len(n.numbers), maxTableEntries/len(n.cells))
}

// distances returns, by landmark and then target, the moves to the nearest cell
// of each target with everything open.
func (n *network) distances(targets [][]grid.Cell) ([]int32, error) {
	n.budget.Spend(4 * len(n.cells) * len(targets))
	if err := n.budget.CheckMemory(); err != nil || len(targets) == 0 {
		return nil, err
	}
	measure := n.measureByWalker
	if n.walker.game.Traits.Has(rulerNeeds) {
		r := newRuler(n)
		defer r.Release()
		measure = r.measure
	}
	table := slices.Repeat([]int32{far}, len(n.cells)*len(targets))
	for t, cells := range targets {
		measure(cells, func(landmark, moves int32) {
			entry := &table[int(landmark)*len(targets)+t]
			*entry = min(*entry, moves)
		})
		if err := n.budget.Check(); err != nil {
			return nil, err
		}
	}
	return table, nil
}

func (n *network) measureByWalker(from []grid.Cell, report func(landmark, moves int32)) {
	n.walker.measure(from)
	for landmark, at := range n.cells {
		report(int32(landmark), n.walker.steps(at))
	}
}

const rulerNeeds = play.NoJumps | play.TwoWay

// A ruler measures with waves, which are many times quicker.
type ruler struct {
	*wave.Arena
	network                    *network
	ground, landmarks, sources wave.Plane
}

func newRuler(n *network) ruler {
	g := n.walker.game
	a := wave.Borrow(g.Height, g.Width, *n.budget)
	n.budget.Spend(len(g.Tiles)) // its planes
	r := ruler{a, n, a.NewPlane(), a.NewPlane(), a.NewPlane()}
	for row := range g.Height {
		for column, tile := range g.Tiles[g.Cell(grid.Place{Row: row}):][:g.Width] {
			if tile != grid.WallTile {
				r.ground.Set(a.Cell(wave.Spot{Row: row, Column: column}))
			}
		}
	}
	r.set(r.landmarks, n.cells[1:])
	return r
}

func (r ruler) set(p wave.Plane, cells []grid.Cell) {
	clear(p)
	for _, at := range cells {
		p.Set(r.Cell(wave.Spot(r.network.walker.game.Place(at))))
	}
}

func (r ruler) measure(from []grid.Cell, report func(landmark, moves int32)) {
	r.set(r.sources, from)
	wave.Measure(r.Arena, r.sources, r.ground, r.landmarks, far, func(at wave.Cell, moves int) {
		report(r.network.numbers[r.network.walker.game.Cell(grid.Place(r.Spot(at)))], int32(moves))
	})
}
