package repair

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/draft"
)

// bound sets the least that a repair can cost, and tries the plan of that survey.
func (m *mender) bound() error {
	d := m.draft
	if !d.Traits.Has(draft.Needs) {
		return nil
	}
	cost := d.Survey(draft.Lenient, draft.AnyNumber)
	if m.least = max(m.least, cost); cost == 0 || cost == draft.Never {
		return nil
	}
	return m.offer(d.Plan(false), false)
}

// tighten raises that least by counting cuts.
func (m *mender) tighten() error {
	d := m.draft
	if !d.Traits.Has(draft.Needs) || m.least.Edits() >= m.bestCost.Edits() {
		return nil
	}
	m.reserveCuts()
	if err := m.check(); err != nil {
		return err
	}
	if cost := d.Survey(draft.Lenient, draft.AnyNumber); cost > 0 {
		edits, _ := d.Bound(cost, m.bestCost.Edits(), m.isSpent)
		m.least = max(m.least, draft.CostOf(edits, 0))
	}
	return m.check()
}

// guess tries the plans of surveys that take less and less for granted.
func (m *mender) guess() error {
	d, g := m.draft, m.Game
	hasTolls := g.Spent&g.Present(grid.Door) != 0
	if m.isDone() || !d.Traits.Has(draft.Needs) {
		return nil
	}
	if hasTolls && d.Traits.Has(play.MarksApart) { // each door on a way takes an edit, or a key that is there
		m.least = max(m.least, draft.CostOf(d.Survey(draft.Frugal, draft.AnyNumber).Edits()-d.SpentKeys(), 0))
	}
	for _, way := range []struct {
		mood             draft.Mood
		tollsAsKey, bear bool
	}{
		{draft.Lenient, false, true},
		{draft.Frugal, true, hasTolls},
		{draft.Frugal, false, hasTolls},
		{draft.Wary, hasTolls, true},
		{draft.Wary, false, hasTolls},
	} {
		if !way.bear || m.isDone() {
			continue
		}
		if err := m.offer(m.planInTurn(way.mood, way.tollsAsKey), true); err != nil {
			return err
		}
	}
	return nil
}

// planInTurn digs to the nearest part of the goal, and from all that this opens to the next.
func (m *mender) planInTurn(mood draft.Mood, tollsAsKey bool) []draft.Edit {
	d := m.draft
	defer d.Undo(0)
	for !tollsAsKey && !m.isSpent() && m.effort > cellEffort/4*int64(len(m.Game.Tiles)) { // that is left for a trial
		if cost := d.SurveyNearest(mood); cost == 0 || cost == draft.Never {
			return slices.Clone(d.Made)
		}
		edits := d.Plan(false)
		if len(edits) == 0 { // there is no room for its key
			return nil
		}
		d.Make(edits...)
	}
	d.Survey(mood, draft.AnyNumber)
	return append(d.Plan(tollsAsKey), d.Made...)
}

// reshuffle takes back some edits of the best repair at random, and plans the rest anew.
func (m *mender) reshuffle() (err error) {
	d, rng := m.draft, rand.New(rand.NewPCG(1, 1))
	if len(m.best) < 3 || !d.Traits.Has(draft.Needs) {
		return nil
	}
	for err == nil && m.least.Edits() < m.bestCost.Edits() {
		share := 1 + rng.IntN(3) // in quarters
		d.Make(slices.DeleteFunc(slices.Clone(m.best), func(draft.Edit) bool { return rng.IntN(4) < share })...)
		edits := m.planInTurn(draft.Mood(rng.IntN(int(draft.Wary)+1)), false)
		rng.Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
		err = cmp.Or(m.offer(edits, true), m.check())
	}
	return err
}
