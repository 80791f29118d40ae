package play

import (
	"iter"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A Successor is what one move does, or why it is not allowed. Where it ends is in the state.
type Successor struct {
	Move  Move
	Event Event
	Cost  int32

	// To is the last cell that the move enters, having crossed any between, or
	// the one that stops it. A jump lands on another.
	To grid.Cell
}

// Successors yields each move from a state, with the state that it leads to. A
// move that is not allowed leaves that as it was. It is good until the next.
func (g *Game) Successors(from State) iter.Seq2[Successor, State] {
	return func(yield func(Successor, State) bool) {
		s := from.Clone()
		for _, move := range Moves {
			if copy(s, from); !yield(g.Step(s, move), s) {
				return
			}
		}
	}
}

// Trace plays a route in s, and yields each move. It stops at the goal, before
// a letter that is no move, and after a move that is not allowed.
func (g *Game) Trace(s State, route string) iter.Seq[Successor] {
	return func(yield func(Successor) bool) {
		for i := 0; i < len(route) && !g.Won(s); i++ {
			move, known := MoveOf(route[i])
			if !known {
				return
			}
			if next := g.Step(s, move); !yield(next) || !next.Event.Allowed() {
				return
			}
		}
	}
}

// A Region is where the plays of a game go.
type Region struct {
	Stood   []bool      // by cell
	Blocked []grid.Cell // the doors, gates and exits that are met and never entered, in rising order
}
