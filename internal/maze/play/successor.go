package play

import (
	"iter"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A Successor is what one move does, or why it is not allowed. Where it ends is in the state.
type Successor struct {
	Move  Move
	Event Event
	Price Price // if it is allowed; see [Game.Cost]
	ending
}

// An ending is apart because the compiler keeps a struct in registers only up to four fields.
type ending struct {
	// To is the last cell that the move enters, having crossed any between, or
	// the one that stops it. A jump lands on another.
	To grid.Cell

	// StoppedBy is the door, gate or exit at which a slide ended, or 0.
	StoppedBy grid.Cell
}

// goneOn returns the same move, one cell further.
func (n Successor) goneOn(to grid.Cell, event Event) Successor {
	if n.To = to; event != Moved {
		n.Event = event
	}
	return n
}

// Successors yields each move from a state, with the state that it leads to. A
// move that is not allowed leaves that as it was. It is good until the next.
func (g *Game) Successors(from State) iter.Seq2[Successor, State] {
	return func(yield func(Successor, State) bool) {
		s := from.Clone()
		for _, move := range g.Directions() {
			if copy(s, from); !yield(g.Step(s, move), s) {
				return
			}
		}
	}
}

// Trace plays a route in s, and yields each move. It stops at the goal, before
// a character that is no move, and after a move that is not allowed.
func (g *Game) Trace(s State, route string) iter.Seq[Successor] {
	return func(yield func(Successor) bool) {
		for _, symbol := range route {
			move, known := MoveOf(symbol)
			if !known || g.Won(s) {
				return
			}
			if next := g.Step(s, move); !yield(next) || !next.Event.Allowed() {
				return
			}
		}
	}
}
