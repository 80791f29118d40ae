package repair

import (
	"cmp"
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/draft"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// anyNumber of edits lets a survey go on to the goal.
const anyNumber = math.MaxInt32

// bound sets the least that a repair can cost, and tries the plan of that survey.
func (m *mender) bound() error {
	d := m.draft
	if !d.Traits.Has(draft.Needs) {
		return nil
	}
	cost := d.Survey(draft.Lenient, anyNumber)
	if m.least = max(m.least, cost); cost == 0 || cost == draft.Never {
		return nil
	}
	if err := m.offer(d.Plan(false), false); err != nil || m.least.Edits() == m.bestCost.Edits() {
		return err
	}
	edits, _ := d.Bound(cost, m.bestCost.Edits(), m.isSpent)
	m.least = max(m.least, draft.CostOf(edits, 0))
	return nil
}

// guess tries the plans of surveys that take less and less for granted.
func (m *mender) guess() error {
	d, g := m.draft, m.Game
	hasTolls := g.Spent&g.Present(grid.Door) != 0
	if m.isDone() || !d.Traits.Has(draft.Needs) {
		return nil
	}
	if hasTolls && d.Traits.Has(play.MarksApart) { // each door on a way takes an edit, or a key that is there
		m.least = max(m.least, draft.CostOf(d.Survey(draft.Frugal, anyNumber).Edits()-d.SpentKeys(), 0))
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
	for {
		switch cost := d.Survey(mood, anyNumber); {
		case cost == 0 || cost == draft.Never:
			return slices.Clone(d.Made)
		case tollsAsKey || m.check() != nil || m.effort < m.usual/8:
			return append(d.Plan(tollsAsKey), d.Made...)
		}
		edits := d.PlanNearest(false)
		if len(edits) == 0 { // there is no room for its key
			return nil
		}
		d.Make(edits...)
	}
}

// guessWildly makes far more edits than can be needed, and takes back what it can.
func (m *mender) guessWildly() error {
	d := m.draft
	if m.isDone() || m.best != nil && !m.Safe || !d.Traits.Has(draft.Needs) {
		return nil
	}
	everything := draft.Clearings(d.Everything())
	puzzle := slices.DeleteFunc(slices.Clone(everything), func(e draft.Edit) bool { return d.Cost(e).Removals() == 0 })
	d.Survey(draft.Wary, 0)
	keys := d.KeysForAll()
	d.Make(puzzle...)
	if d.Survey(draft.Wary, anyNumber) != draft.Never {
		puzzle = append(puzzle, d.Plan(false)...)
	}
	d.Undo(0)
	if err := cmp.Or(m.offer(keys, true), m.offer(puzzle, true)); err != nil || m.best != nil {
		return err
	}

	if m.isHopeless(everything) {
		m.least = draft.Never
		return nil
	}
	return m.offer(slices.Concat(keys, everything), true)
}

// isHopeless reports whether there is no route even with every cell cleared, every
// key that may be added in hand, and no ice. Without ice, none of that can hurt.
func (m *mender) isHopeless(everything []draft.Edit) bool {
	g, _ := m.Game.Parse(m.draft.Text(everything))
	kindest := g.Bent(grid.Ice|m.Game.Surface(m.Floor)&grid.Target, func(l *grid.Legend) {
		for kind := range m.draft.Addable().Kinds() {
			l.StartKeys[kind]++
		}
	})
	winnable, err := search.New(play.NewGame(kindest), m.budget).Winnable()
	return !winnable && err == nil
}

// offer tries a guess. If that mends the level, it may go on to try it without
// each half, each quarter and so on, beginning with what removes the puzzle.
func (m *mender) offer(edits []draft.Edit, trim bool) error {
	if len(edits) == 0 {
		return nil
	}
	if v, err := m.try(edits); !v.mended || !trim {
		return err
	}
	slices.SortStableFunc(edits, func(a, b draft.Edit) int { return cmp.Compare(m.draft.Cost(a), m.draft.Cost(b)) })
	for size := len(edits) / 2; size > 0; size /= 2 {
		for end := len(edits); end > 0 && !m.isDone(); end -= size {
			fewer := slices.Concat(edits[:max(0, end-size)], edits[end:])
			if len(fewer) < m.least.Edits() {
				continue
			}
			v, err := m.try(fewer)
			if err != nil {
				return err
			}
			if v.mended {
				edits = fewer
			}
		}
	}
	return nil
}
