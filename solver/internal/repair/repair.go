// Package repair finds the fewest edits after which a level can be won, or also cannot be lost.
//
// It first guesses, so as to have some repair whatever limit is passed (guess.go).
// Then it tries ever larger sets of edits, up to the best so far (deepen.go).
// Package draft says which are worth it, but is never believed: each repair has
// been written out as text and put to the engines (trial.go).
package repair

import (
	"context"
	"errors"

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

// The effort is counted in cells visited, so that the outcome does not depend on the machine.
const (
	usualEffort = 100 << 20 // about half a second
	leastPasses = 16        // over a large maze
	slowFactor  = 8         // for ice, boxes and safety, where bounds are of little use
	needFactor  = 3         // until there is some repair
)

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

	cutShort bool // the last round of deepen left out something that more edits would allow
}

// Mend returns the best repair that it finds within the budget. A limit is no error.
func Mend(t Task, b budget.Budget) (Outcome, error) {
	m := &mender{Task: t, budget: b, bestCost: draft.Never}
	m.usual = int64(max(t.Effort, 1)) * max(usualEffort, leastPasses*int64(len(t.Game.Tiles)))
	if t.Safe || !t.Game.Traits.Has(draft.Helped) {
		m.usual *= slowFactor
	}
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

func (m *mender) mend() error {
	if err := m.within(m.usual, m.tryFavourites); err != nil || m.isDone() {
		return err
	}
	for _, stage := range []func() error{m.bound, m.guess, m.tryEachEdit, m.guessWildly} {
		if err := m.within(m.usual/4, stage); err != nil {
			return err
		}
	}
	if m.best == nil {
		if err := m.within(needFactor*m.usual, m.deepen); err != nil {
			return err
		}
	}
	if m.best == nil {
		return nil
	}
	return errors.Join(m.within(m.usual/2, m.improve), m.within(m.usual/8, m.polish))
}

// within runs a stage until it has used some effort.
func (m *mender) within(effort int64, stage func() error) error {
	m.effort = effort
	err := stage()
	m.draft.Undo(0)
	m.draft.Unbar(0)
	if m.draft.SparePuzzle = false; errors.Is(err, budget.ErrGaveUp) {
		return nil
	}
	return err
}

// check counts the draft's work, and returns any limit that is passed.
func (m *mender) check() error {
	m.effort, m.draft.Work = m.effort-int64(m.draft.Work), 0
	return m.budget.Check()
}

func (m *mender) isDone() bool { return m.bestCost <= m.least }

func (m *mender) outcome() Outcome {
	o := Outcome{Found: m.best != nil, Proved: m.least.Edits() >= m.bestCost.Edits(), Maze: m.bestMaze}
	for _, e := range draft.InOrder(m.best) {
		o.Edits = append(o.Edits, Edit{m.Game.Place(e.At), m.draft.Symbol(e.At), m.draft.NewSymbol(e)})
	}
	return o
}

func isFull(err error) bool {
	_, full := errors.AsType[*budget.Exceeded](err)
	return full
}

func unlessLimit(err error) error {
	if isFull(err) || errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}
