package draft

import (
	"cmp"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// Favourites follows a survey that fell short with no edit, and yields edits
// that may be enough by themselves. It has first what a designer would choose:
// a key that the maze lacks, and then the hole that leaves the longest way.
func (d *Draft) Favourites(yield func(Edit) bool) {
	lacking := d.addable &^ d.game.Present(grid.Key) &^ grid.KeySet(d.survey.facts)
	for kind := range lacking.Kinds() {
		if (len(d.survey.waiting[kind]) > 0 || d.game.ExitNeeds.Has(kind)) && !yield(Edit{To: grid.Key.Tile(kind)}) {
			return
		}
	}
	d.beginZone()
	d.growZone()
	for _, e := range d.edgeByMerit(true) {
		if (!e.AddsKey() || !lacking.Has(e.To.Kind())) && !yield(e) {
			return
		}
	}
}

// edgeByMerit returns the edge of the zone in that order, or only the part that takes no other edit.
func (d *Draft) edgeByMerit(onlyNear bool) []Edit {
	s, ranked := &d.survey, d.cutter.ranked[:0]
	const dear = 1 << 28 // more than any way is long
	for _, e := range d.cutter.edge {
		switch {
		case e.AddsKey() && d.game.Counts[e.To] == 0:
			e.depth = 2 * dear
		case e.AddsKey():
			e.depth = -1
		case onlyNear && s.notes[e.At]&near == 0:
			continue
		case isPuzzle(d.tiles[e.At]):
			e.depth -= dear
		case s.notes[e.At]&near != 0:
			e.depth += dear + s.steps[e.At]
		}
		ranked = append(ranked, e)
	}
	slices.SortFunc(ranked, func(a, b entry) int {
		if a.depth != b.depth {
			return cmp.Compare(b.depth, a.depth)
		}
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.To, b.To))
	})
	cut := make([]Edit, len(ranked))
	for i, e := range ranked {
		cut[i] = e.Edit
	}
	d.Work, d.cutter.ranked = d.Work+16*len(cut), ranked
	return cut
}
