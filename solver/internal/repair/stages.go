package repair

import (
	"errors"

	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/draft"
)

// Effort is counted in steps of a few nanoseconds, so that the outcome does not depend on the machine.
const (
	smallEffort = 256 << 20 // of which the stages use about half a second
	largeEffort = 32 << 20  // the same, for a maze that no cache holds
	largeCells  = 1 << 17
	cellEffort  = 32 // so that any maze can be surveyed a few times
	leastEffort = 4  // for each cell, to survey it once

	slowFactor = 6 // for ice, boxes and safety, where bounds are of little use
	needFactor = 2 // until there is some repair

	mostTimes = 1 << 24 // the usual effort: months, and still no overflow
)

func (t *Task) usualEffort() int64 {
	effort := int64(smallEffort)
	if cells := len(t.Game.Tiles); cells > largeCells {
		effort = max(largeEffort, cellEffort*int64(cells))
	}
	if t.Safe || !t.Game.Traits.Has(draft.Helped) {
		effort *= slowFactor
	}
	return effort * int64(min(max(t.Effort, 1), mostTimes))
}

// mend runs the stages, each for some eighths of the usual effort.
func (m *mender) mend() error {
	const always, withRepair, without = 0, 1, 2
	for i, stage := range []struct {
		run     func() error
		eighths int64
		when    int
	}{
		{m.tryFavourites, 8, always},
		{m.bound, 3, always},
		{m.guess, 5, always},
		{m.tighten, 2, always},
		{m.tryEachEdit, 2, without},
		{m.guessWildly, 2, always},
		{m.deepen, 8 * needFactor, without},
		{m.improve, 1, withRepair},
		{m.reshuffle, 1, withRepair},
		{m.improve, 2, withRepair},
		{m.polish, 1, withRepair},
	} {
		if stage.when != always && (stage.when == withRepair) != (m.best != nil) {
			continue
		}
		if !m.allot(stage.eighths) {
			continue
		}
		err := stage.run()
		if err != nil && !errors.Is(err, budget.ErrGaveUp) {
			return err
		} else if i == 0 && m.isDone() { // a favourite needs no polish
			break
		}
		m.draft.Undo(0)
		m.draft.Unbar(0)
		m.draft.SparePuzzle = false
	}
	return nil
}

// allot reports whether a stage gets any effort. Once there is a repair, it first
// pays for what the stage before overspent, which on a large maze is much.
func (m *mender) allot(eighths int64) bool {
	if m.effort = min(m.effort, 0); m.best == nil {
		m.effort = 0
	}
	m.effort += m.usual / 8 * eighths
	return m.effort > leastEffort*int64(len(m.Game.Tiles))
}

// check counts the draft's work, and returns any limit that is passed.
func (m *mender) check() error {
	m.effort, m.draft.Work = m.effort-int64(m.draft.Work), 0
	return m.budget.Check()
}

func (m *mender) isSpent() bool { return m.check() != nil }
