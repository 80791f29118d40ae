// Package oracle answers mazes the slow and obvious way, for tests to compare
// with: it lists every state that play can reach, one move at a time. It is a
// second statement of the rules, and shares nothing with the solver but its
// public types.
package oracle

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/solver"
)

// ErrTooLarge is the error of [Maze.Check] when a search passes MaxStates.
var ErrTooLarge = errors.New("the maze has too many states for the oracle")

// Steps returns the fewest moves, or -1.
func (m *Maze) Steps() int { return m.fewest(m.first(), strict) }

// Replay walks a route. It returns the kinds of key in the order entered, or an
// error unless the last move, and no other, wins.
func (m *Maze) Replay(route string) (keyOrder string, err error) {
	states := m.follow(route)
	if !m.Allows(route) {
		return "", fmt.Errorf("move %d of %q cannot be made", len(states), route)
	}
	if !m.won(states[len(states)-1], strict) {
		return "", fmt.Errorf("the route %q ends short of the goal", route)
	}
	for _, s := range states[1:] {
		if c := m.cells[s.at]; c.role == key && !strings.ContainsRune(keyOrder, c.symbol) {
			keyOrder += string(c.symbol)
		}
	}
	return keyOrder, nil
}

// Check says how an analysed result for a valid maze is wrong, or returns nil.
// Routes have more than one right value, so they are replayed. Of the reason it
// asks only that there is one.
func (m *Maze) Check(got solver.Result) error {
	want := m.Answer()
	want.DeadEnds, want.SealedCells = m.deadEnds(), m.sealedCells()
	var routeErr, trapErr error
	if want.Solved {
		want.Route = got.Route
		want.KeyOrder, routeErr = m.Replay(got.Route)
		want.Turns, want.Revisits, want.Forks = m.measure(got.Route)
	} else {
		want.Reason = got.Reason
	}
	if want.Losable {
		want.TrapReason = got.TrapReason
		want.TrapRoute, trapErr = got.TrapRoute, m.checkTrap(got.TrapRoute)
	}
	switch {
	case m.gaveUp:
		return ErrTooLarge
	case got != want:
		return fmt.Errorf("\n got %+v\nwant %+v", got, want)
	case utf8.RuneCountInString(got.Route) != got.Steps || m.costOf(got.Route) != got.Cost || utf8.RuneCountInString(got.TrapRoute) != got.TrapSteps:
		return fmt.Errorf("a route is not as long as stated: %+v", got)
	case got.Losable && !strings.HasPrefix(got.TrapReason, fmt.Sprintf("move %d ", got.TrapSteps)):
		return fmt.Errorf("the trap's reason does not name its last move: %+v", got)
	case !got.Solved && got.Reason == "":
		return fmt.Errorf("%s has no reason", got.Code)
	}
	return errors.Join(routeErr, trapErr)
}

func (m *Maze) checkTrap(route string) error {
	states := m.follow(route)
	if !m.Allows(route) || m.fewest(states[len(states)-1], strict) >= 0 {
		return fmt.Errorf("%q is no trap", route)
	}
	return nil
}

// Allows reports whether every move of a route can be made before the goal ends play.
func (m *Maze) Allows(route string) bool { return len(m.follow(route)) > utf8.RuneCountInString(route) }
