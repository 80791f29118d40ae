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
	WrongWay                // it leaves or enters a one-way cell against its direction, or diagonally
	NoDiagonal              // the rules have no such move
	CutsCorner              // too many of the cells beside a diagonal move are solid
	HitBox                  // one that it cannot push
	Locked                  // a door, without its key
	GateShut                // a gate
	ExitClosed              // an exit that waits for a key or for items
)

// The events of a move that is made. Where it does two things, it has the last.
const (
	Moved   Event = iota + ExitClosed + 1 // and nothing else changed
	TookKey                               // one that is spent, or the first of a kept kind
	TookItem
	OpenedDoor // and used up a key
	Flipped    // a switch
	Pushed     // a box
)

// Allowed reports whether the move is made.
func (e Event) Allowed() bool { return e >= Moved }

// Shut reports whether the move is stopped by something that may open.
func (e Event) Shut() bool { return e == Locked || e == GateShut || e == ExitClosed }

// Took reports whether the move picks something up.
func (e Event) Took() bool { return e == TookKey || e == TookItem }

// Step makes a move in s, or leaves s alone if the move is not allowed. Play
// ends when [Game.Won] holds, which is for the caller to ask.
func (g *Game) Step(s State, move Move) Successor {
	if g.Between {
		return g.cross(s, move)
	}
	next := Successor{Move: move}
	next.To, next.Event = g.advance(s, move, true)
	next.Price = g.Price(next.To, move)
	if next.Event.Allowed() && g.OnIce(s.At()) {
		return g.slide(s, next)
	}
	return next
}

// cross is Step in a lattice: over an edge and into the cell beyond, or neither.
func (g *Game) cross(s State, move Move) Successor {
	from, before := s.At(), State(nil)
	if g.Meet(s, g.Beside(from, move)) == OpenedDoor {
		before = s.Clone()
	}
	next := Successor{Move: move}
	if next.To, next.Event = g.advance(s, move, false); !next.Event.Allowed() {
		return next
	}
	if next = next.goneOn(g.advance(s, move, false)); !next.Event.Allowed() {
		copy(s, before)
		s.Place(from)
	}
	next.Price = g.Price(next.To, move)
	return next
}

// advance goes one cell on, if it can. It returns that cell either way.
func (g *Game) advance(s State, move Move, mayPush bool) (grid.Cell, Event) {
	from := s.At()
	to, allowed := g.Ahead(from, move)
	switch {
	case !allowed:
		return to, g.whyNotAhead(from, move)
	case g.boxes > 0:
		if event := g.amongBoxes(s, move, mayPush); event != Moved {
			return to, event
		}
	case g.Tiles[to] == grid.FloorTile: // as for most moves
		s.Place(to)
		return to, Moved
	}
	return to, g.Enter(s, to)
}

// Won reports whether a state has reached the goal.
func (g *Game) Won(s State) bool {
	switch tile := g.Tiles[s.At()]; {
	case tile == grid.WallTile:
		return false
	case g.Goal == grid.ReachExit:
		return tile == grid.ExitTile && g.exitOpen(s)
	case g.Goal == grid.AllKeys:
		return s.Held().Covers(g.keysPresent)
	}
	return s[leftWord] == 0
}

func (g *Game) exitOpen(s State) bool {
	return s.Held().Covers(g.ExitNeeds) && (g.Goal != grid.ReachExit || s.ItemsLeft() == 0)
}
