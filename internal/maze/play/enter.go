package play

import "github.com/mazeq/mazeq/internal/maze/grid"

// This file has what comes of entering a cell. It is a part of Step, for an
// engine that takes many moves at once, or looks before it leaps.

// Enter goes to a cell that Ahead allows and that has no box, if Meet lets it.
func (g *Game) Enter(s State, entered grid.Cell) Event {
	event := g.Meet(s, entered)
	switch kind := g.Tiles[entered].Kind(); event {
	case Locked, GateShut, ExitClosed:
		return event
	case TookKey:
		g.addKeys(s, kind, 1)
	case OpenedDoor:
		g.addKeys(s, kind, -1)
	case TookItem:
		s[leftWord]--
	case Flipped:
		s[flippedWord] ^= 1 << kind
	}
	g.useUp(s, entered)
	s.Place(g.Landing(entered))
	return event
}

// Meet returns what would come of Enter, and changes nothing.
func (g *Game) Meet(s State, c grid.Cell) Event {
	switch tile := g.Tiles[c]; tile.Role() {
	case grid.Exit:
		if !g.CrossClosedExit && !g.exitOpen(s) {
			return ExitClosed
		}
	case grid.Key:
		if g.Spent.Has(tile.Kind()) && !g.Used(s, c) || !g.Spent.Has(tile.Kind()) && !s.Held().Has(tile.Kind()) {
			return TookKey
		}
	case grid.Door:
		switch {
		case g.Used(s, c):
		case !s.Held().Has(tile.Kind()):
			return Locked
		case g.Spent.Has(tile.Kind()):
			return OpenedDoor
		}
	case grid.Item:
		if !g.Used(s, c) {
			return TookItem
		}
	case grid.Switch:
		return Flipped
	case grid.Gate, grid.OpenGate:
		if s.Flipped(tile.Kind()) == (tile.Role() == grid.OpenGate) {
			return GateShut
		}
	}
	return Moved
}

// Landing returns where one stands after entering a cell. It is its own inverse.
func (g *Game) Landing(entered grid.Cell) grid.Cell {
	if g.Tiles[entered].Role() == grid.Portal {
		return g.Twins[entered]
	}
	return entered
}
