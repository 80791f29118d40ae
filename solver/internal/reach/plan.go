package reach

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// A Plan is a way to win, in stages. The cells of a stage may be entered in any
// order, by moves that open and flip nothing. It still holds for a player who
// picks up more on the way, but that one may win before its end.
type Plan [][]grid.Cell

// Plan returns a way to win, if there is one.
func (m *Map) Plan(b budget.Budget) (plan Plan, winnable bool, err error) {
	e, s := m.NewExplorer(&b, 0), m.game.First()
	if winnable, err = e.CanWin(s); !winnable {
		return nil, false, err
	}
	// The search has kept only the states on its way, so this finds the choices between them.
	scribe := m.newZone(false)
	scribe.plan = &plan
	for scribe.settle(s); !scribe.won; scribe.settle(s) {
		choice, err := e.choiceTaken(s)
		if err != nil {
			return nil, true, err
		}
		plan = append(plan, []grid.Cell{m.cells[choice]})
		m.game.Enter(s, m.cells[choice])
	}
	exits := slices.DeleteFunc(slices.Clone(m.game.Marks), func(at grid.Cell) bool { return m.game.Tiles[at] != grid.ExitTile })
	return append(plan, exits), true, nil
}

// choiceTaken returns how the one search so far went on from a state on its way.
func (e *Explorer) choiceTaken(s play.State) (node, error) {
	e.standOn(s)
	onTheWay := note{leadsThere, e.number(e.from)}
	for _, choice := range e.here.choices.list {
		if err := e.try(choice); err != nil {
			return 0, err
		}
		if next := e.number(e.to); e.there.won || e.notes[next] == onTheWay {
			return choice, nil
		}
	}
	panic("reach: the way to a win has a gap")
}
