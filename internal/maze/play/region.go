package play

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A Region is where the plays of a game go.
type Region struct {
	Stood   []bool      // by cell; in a lattice, also the edges that let a play on
	Blocked []grid.Cell // the doors, gates and exits that are met and never entered, in rising order
}

// A Census makes a Region of the moves that a search tries.
type Census struct {
	game                 *Game
	stood, shut, entered []bool
}

// CensusBytes is how much memory a Census takes for each cell.
const CensusBytes = 3

// NewCensus returns one that has only the start.
func (g *Game) NewCensus() *Census {
	c := &Census{g, make([]bool, len(g.Tiles)), make([]bool, len(g.Tiles)), make([]bool, len(g.Tiles))}
	c.stood[g.Start] = g.Tiles[g.Start] != grid.WallTile
	return c
}

// Note takes a move from a cell, after which play stands on another or the same.
func (c *Census) Note(from grid.Cell, next Successor, at grid.Cell) {
	if edge := c.game.Beside(from, next.Move); c.game.Between && edge != next.To {
		c.stood[edge], c.entered[edge] = true, true
	}
	c.stood[at] = c.game.Tiles[at] != grid.WallTile
	switch {
	case next.Event.Allowed():
		c.entered[next.To], c.shut[next.StoppedBy] = true, true
	case next.Event.Shut():
		c.shut[next.To] = true
	}
}

// Region returns what the moves have shown.
func (c *Census) Region() Region {
	return Region{c.stood, slices.DeleteFunc(slices.Clone(c.game.Marks), func(at grid.Cell) bool { return !c.shut[at] || c.entered[at] })}
}
