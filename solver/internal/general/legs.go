package general

import (
	"math"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// A leg is a shortest walk that ends by entering a cell, and passes no landmark before.
type leg struct {
	entered grid.Cell
	steps   int32
}

// A network has the legs between the landmarks of a game. It surveys each
// landmark when a search first stands on it.
//
// A survey may cross the whole maze, so with thousands of landmarks on open
// ground, surveying them all would cost more than going cell by cell. Surveys
// are therefore bought on credit. Once that is used, the legs of a cell are its
// four single moves, and each of those earns more.
type network struct {
	walker *walker
	budget *budget.Budget

	numbers []int32     // by cell, which landmark it is, from 1
	cells   []grid.Cell // by landmark
	legs    [][]leg     // by landmark; nil until it is surveyed
	credit  int         // in cells visited
	single  []leg

	// viaPickups drops each leg that is no shorter than going by way of a key
	// or an item. That suits every search to which taking one does no harm.
	viaPickups bool
}

// A single move costs a search about as much as this many cells of a survey.
const singleMoveWorth = 32

// newNetwork returns a network whose walker the caller must release.
func newNetwork(game *play.Game, b *budget.Budget, landmarks []grid.Cell, surveys int) (*network, error) {
	cells := len(game.Tiles)
	if err := b.Reserve((walkerBytes + 4) * cells); err != nil {
		return nil, err
	}
	n := &network{walker: borrowWalker(game), budget: b, numbers: make([]int32, cells), cells: []grid.Cell{0}, credit: surveys * max(cells, 1<<16)}
	for _, at := range landmarks {
		if n.numbers[at] == 0 {
			n.numbers[at], n.cells = int32(len(n.cells)), append(n.cells, at)
		}
	}
	n.legs = make([][]leg, len(n.cells))
	b.Spend(32 * len(n.cells))
	return n, nil
}

// changers returns the cells whose effect depends on the state, and the start.
func changers(game *play.Game) []grid.Cell {
	cells := []grid.Cell{game.Start}
	for _, at := range game.Marks {
		if role := game.Tiles[at].Role(); role != grid.OneWay && role != grid.Portal {
			cells = append(cells, at)
		}
	}
	return cells
}

// from returns the legs that leave a cell, good until the next call.
func (n *network) from(at grid.Cell) ([]leg, error) {
	number := n.numbers[at]
	switch {
	case n.legs[number] != nil:
		return n.legs[number], nil
	case number == 0 || n.credit <= 0:
		return n.singleMoves(at), nil
	}
	legs, visited := n.survey(at, math.MaxInt32)
	n.legs[number] = append(make([]leg, 0, len(legs)), legs...)
	n.credit -= visited + singleMoveWorth*len(legs)
	n.budget.Spend(8 * len(legs))
	n.budget.Toil(visited)
	return legs, n.budget.Check()
}

func (n *network) singleMoves(at grid.Cell) []leg {
	n.credit += singleMoveWorth
	n.single = n.single[:0]
	for _, move := range play.Moves {
		if entered, allowed := n.walker.game.Facing(at, move); allowed {
			n.single = append(n.single, leg{entered, 1})
		}
	}
	return n.single
}

// survey returns the legs from a cell that have at most some moves, and how many
// cells it visited. It goes on through a pickup only to cast a shadow, and stops
// when all its front is in one. The visit of a portal is on the end that was entered.
func (n *network) survey(source grid.Cell, most int32) (legs []leg, visited int) {
	w, g, down := n.walker, n.walker.game, grid.Cell(n.walker.game.Stride())
	legs = n.single[:0]

	// The source is not visited at first, since a switch is worth coming back to.
	end := w.spread(0, source, down, 1, g.WaysOut(source), w.begin()-oneStep)
	for i, lastLit := 0, int32(0); i < end; i++ {
		entered := w.queue[i]
		at, here := g.Landing(entered), w.visited[entered]
		if here.steps() > min(lastLit+1, most) {
			break
		}
		if here&shadowed == 0 {
			lastLit = here.steps()
		}
		if n.numbers[at] != 0 {
			if here&shadowed == 0 {
				legs = append(legs, leg{entered, here.steps()})
			}
			if !n.castsShadow(at) {
				continue
			}
			here |= shadowed
		}
		end = w.spread(end, at, down, 1, g.WaysOut(at), here&^(shadowed-1)-oneStep)
	}
	n.single = legs
	return legs, end
}

func (n *network) castsShadow(at grid.Cell) bool {
	role := n.walker.game.Tiles[at].Role()
	return n.viaPickups && (role == grid.Key || role == grid.Item)
}

// trace fills route with the moves of a leg, given where it starts and lands.
func (n *network) trace(from, to grid.Cell, route []byte) {
	n.survey(from, int32(len(route)))
	n.walker.retrace(to, route)
}
