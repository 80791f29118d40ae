package repair

import (
	"github.com/mazeq/mazeq/solver/internal/draft"
)

// A search branches on a cut: some edits of which every repair has one. Each
// branch rules out the edits of those before it, so no set is tried twice.

// tryEachEdit is the first round of deepen, which on ice or among boxes is the best guess.
func (m *mender) tryEachEdit() error {
	if m.least.Edits() > 1 {
		return nil
	}
	return m.round()
}

// deepen allows one more edit in each round, until there is no better repair to look for.
func (m *mender) deepen() (err error) {
	for err == nil && m.least.Edits() < m.bestCost.Edits() && !m.doubt {
		err = m.round()
	}
	return err
}

func (m *mender) round() error {
	m.reserveCuts()
	edits := m.least.Edits()
	m.cutShort, m.doubt = false, false
	found, err := m.search(edits, edits)
	switch {
	case found || err != nil || m.doubt:
	case m.cutShort:
		m.least = draft.CostOf(edits+1, 0)
	default:
		m.least = draft.Never
	}
	return err
}

// reserveCuts counts their memory, once. If it is not there, the next check says so.
func (m *mender) reserveCuts() {
	if !m.hasCuts {
		m.hasCuts = true
		m.budget.Spend(draft.CutBytes * len(m.Game.Tiles))
	}
}

// improve looks for fewer edits, and then for as many that remove less of the puzzle.
func (m *mender) improve() error {
	m.doubt = false
	err := m.deepen()
	for found := true; found && err == nil && !m.isDone() && m.bestCost.Removals() > 0; {
		found, err = m.search(m.bestCost.Edits(), m.bestCost.Removals()-1)
	}
	return err
}

// search reports whether so many more edits mend the draft, with at most so many removals.
func (m *mender) search(edits, removals int) (found bool, err error) {
	d := m.draft
	m.cutShort = m.cutShort || edits < 3 // from there on, Choices leaves nothing out for want of edits
	if edits == 0 {
		v, err := m.try(d.Made)
		return v.mended, err
	}
	d.SparePuzzle = removals == 0
	cut, found, err := m.cut(edits, removals)
	if found || err != nil || len(cut) == 0 {
		return found, err
	}

	made, barred := len(d.Made), d.Barred()
	defer d.Unbar(barred)
	for edit, alike := range d.Choices(cut, edits, m.Safe) {
		d.Make(edit)
		found, err = m.search(edits-1, removals-d.Cost(edit).Removals())
		if d.Undo(made); found || err != nil {
			break
		}
		d.Bar(alike...)
	}
	return found, err
}

// cut returns the edits to branch on, or none if the bounds rule out a repair.
func (m *mender) cut(edits, removals int) (cut []draft.Edit, found bool, err error) {
	d := m.draft
	if err := m.check(); err != nil {
		return nil, false, err
	}
	if !d.Traits.Has(draft.Needs) {
		v, err := m.try(d.Made)
		return d.Everything(), v.mended, err
	}
	allowed := draft.CostOf(edits, removals)
	cost := d.Survey(draft.Lenient, edits)
	switch {
	case cost > allowed:
		m.cutShort = m.cutShort || cost != draft.Never
		return nil, false, nil
	case cost == 0:
		v, err := m.try(d.Made)
		if v.mended || err != nil {
			return nil, v.mended, err
		}
		cut, err = m.remedies(v)
		return cut, false, err
	}

	plan := append(d.Plan(false), d.Made...)
	if d.Cost(plan...) < m.bestCost {
		v, err := m.try(plan)
		if rest := d.Cost(plan...) - d.Cost(d.Made...); err != nil || v.mended && rest.Edits() <= edits && rest.Removals() <= removals {
			return nil, v.mended, err
		}
	}
	least, cut := d.Bound(cost, edits, m.isSpent)
	if least > edits {
		m.cutShort = true
		return nil, false, nil
	}
	return cut, false, nil
}
