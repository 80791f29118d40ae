// Package repair finds the fewest edits after which a level can be won, or also cannot be lost.
//
// It first guesses, so as to have some repair whatever limit is passed (guess.go).
// Then it tries ever larger sets of edits, up to the best so far (deepen.go).
// Package draft says which are worth it, but is never believed: each repair has
// been written out as text and put to the engines (trial.go).
package repair

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/draft"
)

// A Task is a level to mend.
type Task struct {
	Game   *play.Game
	Maze   string
	Floor  rune // what a cleared cell becomes, or 0 if no edit is allowed
	Safe   bool // it must also have no way to lose
	Broken bool // it is known to have no route
	Effort int  // times the usual
}

// An Edit changes one symbol.
type Edit struct {
	grid.Place
	From, To rune
}

// An Outcome is the best repair found.
type Outcome struct {
	Found  bool
	Proved bool // no fewer edits will do or, if none were found, no edits at all
	Edits  []Edit
	Maze   string // with them made
}

type mender struct {
	Task
	draft  *draft.Draft
	budget budget.Budget
	effort int64 // left for the present stage; the budget counts it down too
	usual  int64

	best     []draft.Edit
	bestCost draft.Cost
	bestMaze string
	least    draft.Cost // no repair costs less
	doubt    bool       // some trial passed the memory limit

	hasCuts  bool // their memory is counted
	cutShort bool // the last round of deepen left out something that more edits would allow
}

// Mend returns the best repair that it finds within the budget. A limit is no error.
func Mend(t Task, b budget.Budget) (Outcome, error) {
	m := &mender{Task: t, budget: b, usual: t.usualEffort(), bestCost: draft.Never}
	m.budget.Meter(&m.effort)
	m.effort = needFactor * m.usual

	if !t.Broken {
		switch mended, err := m.isMended(t.Maze); {
		case mended:
			return Outcome{Found: true, Proved: true}, nil
		case err != nil:
			return Outcome{}, unlessLimit(err)
		}
	}
	if t.Floor == 0 {
		return Outcome{Proved: true}, nil
	}
	if err := m.budget.Reserve(draft.CellBytes * len(t.Game.Tiles)); err != nil {
		return Outcome{}, unlessLimit(err)
	}
	m.draft, m.least = draft.New(t.Game, t.Maze, t.Floor), draft.CostOf(1, 0)
	defer m.draft.Release()
	err := m.mend()
	return m.outcome(), unlessLimit(err)
}

func (m *mender) isDone() bool { return m.bestCost <= m.least }

func (m *mender) outcome() Outcome {
	o := Outcome{Found: m.best != nil, Proved: m.least.Edits() >= m.bestCost.Edits(), Maze: m.bestMaze}
	for _, e := range draft.InOrder(m.best) {
		o.Edits = append(o.Edits, Edit{m.Game.Place(e.At), m.draft.Symbol(e.At), m.draft.NewSymbol(e)})
	}
	return o
}

func unlessLimit(err error) error {
	if budget.IsLimit(err) {
		return nil
	}
	return err
}
