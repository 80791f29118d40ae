package repair

import (
	"slices"

	"github.com/mazeq/mazeq/solver/internal/draft"
)

// Of repairs that cost the same, a designer would choose a key that must be
// walked to, and a hole that leaves the level long.

// favourites is how many edits are tried in one place for the sake of taste.
const favourites = 4

// tryFavourites is all that most levels take.
func (m *mender) tryFavourites() error {
	if !m.draft.Traits.Has(draft.Needs) {
		return nil
	}
	return m.complete(draft.Lenient, draft.CostOf(1, 0), nil)
}

// polish takes back each edit of the best repair in turn, and looks for a better one in its place.
func (m *mender) polish() error {
	d := m.draft
	if !d.Traits.Has(draft.Needs) {
		return nil
	}
	for _, edit := range slices.Clone(m.best) {
		d.Make(slices.DeleteFunc(slices.Clone(m.best), func(e draft.Edit) bool { return e == edit })...)
		if err := m.complete(draft.Wary, d.Cost(edit), &edit); err != nil {
			return err
		}
		d.Undo(0)
	}
	return m.check()
}

// complete tries the draft with one more edit of some cost, until one works or is the one to beat.
func (m *mender) complete(mood draft.Mood, price draft.Cost, rival *draft.Edit) error {
	d := m.draft
	edits := d.Favourites
	switch cost := d.Survey(mood, 0); {
	case rival != nil && rival.AddsKey():
		edits = slices.Values([]draft.Edit{{To: rival.To}})
	case cost == 0 || cost == draft.Never:
		return m.check()
	}
	tried := 0
	for e := range edits {
		if e.AddsKey() {
			e.At = d.FarCell()
		}
		if tried++; tried > favourites || rival != nil && e == *rival {
			break
		}
		if e.At == 0 || d.Cost(e) > price {
			continue
		}
		if v, err := m.try(append(slices.Clip(d.Made), e)); v.mended || err != nil {
			return err
		}
	}
	return m.check()
}
