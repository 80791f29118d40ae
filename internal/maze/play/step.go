// Package play owns movement. [Game.Step] is the one statement of what a move
// does: the plain search, grading and pictures know nothing else. [Traits] tell
// the faster engines what more they may assume.
package play

import "github.com/mazeq/mazeq/internal/maze/grid"

// An Event is what a move does.
type Event uint8

// The events of a move that is not allowed.
const (
	HitWall    Event = iota // or the edge of the maze
	WrongWay                // it leaves or enters a one-way cell against its direction
	Locked                  // a door, without its key
	GateShut                // a gate
	ExitClosed              // an exit that waits for a key or for items
)

// The events of a move that is made.
const (
	Moved   Event = iota + ExitClosed + 1 // and nothing else changed
	TookKey                               // one that is spent, or the first of a kept kind
	TookItem
	OpenedDoor // and used up a key
	Flipped    // a switch
)

// Allowed reports whether the move is made.
func (e Event) Allowed() bool { return e >= Moved }

// Shut reports whether the move is stopped by something that may open.
func (e Event) Shut() bool { return e == Locked || e == GateShut || e == ExitClosed }

// Took reports whether the move picks something up, which never makes winning harder.
func (e Event) Took() bool { return e == TookKey || e == TookItem }

// Step makes a move in s, or leaves s alone if the move is not allowed. Play
// ends when [Game.Won] holds, which is for the caller to ask.
func (g *Game) Step(s State, move Move) Successor {
	entered, allowed := g.Ahead(s.At(), move)
	if !allowed {
		return Successor{move, g.whyNotAhead(s.At(), entered), 1, entered}
	}
	if g.Tiles[entered] == grid.FloorTile { // as for most moves
		s.Place(entered)
		return Successor{move, Moved, 1, entered}
	}
	return Successor{move, g.Enter(s, entered), 1, entered}
}

// The functions below are the parts of Step, for an engine that needs [Steps] and
// takes many moves at once, or looks before it leaps. Only Enter changes the state.

// Enter is Step from any side that Ahead allows.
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
		s[itemsLeftWord]--
	case Flipped:
		s[flippedWord] ^= 1 << kind
	}
	g.useUp(s, entered)
	s.Place(g.Landing(entered))
	return event
}

// Ahead returns the cell that a move heads for, and whether the walls and the
// one-way cells allow that, which is the same in every state.
func (g *Game) Ahead(from grid.Cell, move Move) (to grid.Cell, allowed bool) {
	to = g.Beside(from, move)
	return to, (leaving[g.Tiles[from]]&entering[g.Tiles[to]])>>move&1 != 0
}

// WaysOut returns a bit for each move that Ahead allows from a cell of the maze.
func (g *Game) WaysOut(from grid.Cell) uint8 {
	t, down := g.Tiles, g.offsets[Down]
	return leaving[t[from]] & (entering[t[from-down]]&(1<<Up) | entering[t[from+down]]&(1<<Down) |
		entering[t[from-1]]&(1<<Left) | entering[t[from+1]]&(1<<Right))
}

// WaysIn returns a bit for each move by which Ahead leads to a cell of the maze.
func (g *Game) WaysIn(to grid.Cell) uint8 {
	t, down := g.Tiles, g.offsets[Down]
	return entering[t[to]] & (leaving[t[to+down]]&(1<<Up) | leaving[t[to-down]]&(1<<Down) |
		leaving[t[to+1]]&(1<<Left) | leaving[t[to-1]]&(1<<Right))
}

// Meet returns what comes of entering a cell that Ahead allows.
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

// Won reports whether a state has reached the goal.
func (g *Game) Won(s State) bool {
	switch tile := g.Tiles[s.At()]; {
	case tile == grid.WallTile:
		return false
	case g.Goal == grid.AllKeys:
		return s.Held().Covers(g.keysPresent)
	case g.Goal == grid.Collect:
		return s.ItemsLeft() == 0
	default:
		return tile == grid.ExitTile && g.exitOpen(s)
	}
}

func (g *Game) exitOpen(s State) bool {
	return s.Held().Covers(g.ExitNeeds) && (g.Goal != grid.ReachExit || s.ItemsLeft() == 0)
}

func (g *Game) whyNotAhead(from, to grid.Cell) Event {
	if g.Tiles[from] == grid.WallTile || g.Tiles[to] == grid.WallTile {
		return HitWall
	}
	return WrongWay
}

// leaving and entering have, for each tile, a bit for each move that it allows.
var leaving, entering = func() (leaving, entering [256]uint8) {
	const everyMove = 1<<len(Moves) - 1
	for tile := range leaving {
		leaving[tile], entering[tile] = everyMove, everyMove
	}
	leaving[grid.WallTile], entering[grid.WallTile] = 0, 0
	for _, move := range Moves {
		tile := grid.OneWay.Tile(int(move))
		leaving[tile], entering[tile] = 1<<move, everyMove&^(1<<move.Opposite())
	}
	return leaving, entering
}()
