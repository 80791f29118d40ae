package repair

import (
	"cmp"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/draft"
	"github.com/mazeq/mazeq/solver/internal/search"
)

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
	if d.Survey(draft.Wary, draft.AnyNumber) != draft.Never {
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
