package draft

import (
	"cmp"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A cutter grows a zone backwards from the dearest part of the goal, through
// all that leads there with no edit. At a door it follows the key, if the survey
// had to wait for that. The start is outside the zone, so every repair has one
// of the edits that lead in.
//
// Those edits are then given for nothing, and the next cut shares none with
// them. So the number of cuts is a lower bound, in which a hole that is passed
// twice counts once. It is Helmert and Domshlak's landmark cut.
type cutter struct {
	given     []bool // by cell; empty outside Bound
	keysGiven grid.KeySet

	zone        []note // touched and passed
	facts       uint64
	front, next []stage
	edge        []entry
	depth       int32
	hitStart    bool
}

// A stage is a cell as touched, or as passed.
type stage struct {
	at grid.Cell
	as note
}

// An entry is an edit that leads into the zone.
type entry struct {
	Edit
	depth int32 // the moves from there to the goal
}

func (c *cutter) isGiven(at grid.Cell) bool { return len(c.given) > 0 && c.given[at] }

// Bound follows a lenient survey that cost something. It returns at least how many
// edits a repair takes, and the smallest cut that it found. It stops once that is
// more than some edits, or when stop says so.
func (d *Draft) Bound(surveyed Cost, most int, stop func() bool) (edits int, smallest []Edit) {
	c := &d.cutter
	c.given = wave.Zeroed(c.given, len(d.tiles))
	defer func() { c.given, c.keysGiven = c.given[:0], 0 }()
	for left := surveyed.Edits(); left > 0; left = d.Survey(Lenient, most-edits).Edits() {
		if smallest != nil && (edits+left > most || stop()) {
			return max(edits+left, surveyed.Edits()), smallest
		}
		d.beginZone()
		for range 1 + left/8 { // a survey for each would be quadratic
			if d.growZone(); c.hitStart {
				break
			}
			if edits++; smallest == nil || len(c.edge) < len(smallest) {
				smallest = d.edgeByMerit(most == 1)
			}
			d.giveEdge()
		}
	}
	return max(edits, surveyed.Edits()), smallest
}

// Favourites follows a survey that fell short with no edit, and returns those
// edits that may be enough by themselves. It has first what a designer would
// choose: a key that the maze lacks, and then the hole that leaves the longest way.
func (d *Draft) Favourites() []Edit {
	d.beginZone()
	d.growZone()
	return d.edgeByMerit(true)
}

func (d *Draft) edgeByMerit(onlyNear bool) []Edit {
	s := &d.survey
	edge := slices.DeleteFunc(slices.Clone(d.cutter.edge), func(e entry) bool {
		return onlyNear && !e.AddsKey() && s.notes[e.At]&near == 0
	})
	merit := func(e entry) int64 {
		switch {
		case e.AddsKey() && d.game.Counts[e.To] == 0:
			return 1 << 40
		case e.AddsKey():
			return -1
		case s.notes[e.At]&touched == 0:
			return -int64(d.Cost(e.Edit).Removals()) << 40
		}
		return int64(s.steps[e.At]+e.depth) - int64(d.Cost(e.Edit).Removals())<<40
	}
	slices.SortFunc(edge, func(a, b entry) int {
		return cmp.Or(cmp.Compare(merit(b), merit(a)), cmp.Compare(a.At, b.At), cmp.Compare(a.To, b.To))
	})
	cut := make([]Edit, len(edge))
	for i, e := range edge {
		cut[i] = e.Edit
	}
	d.Work += 8 * len(edge)
	return cut
}

func (d *Draft) beginZone() {
	c := &d.cutter
	c.zone, c.facts, c.depth, c.hitStart = wave.Zeroed(c.zone, len(d.tiles)), 0, 0, false
	c.next, c.edge = c.next[:0], c.edge[:0]
	if last := d.survey.last; last.at != 0 {
		c.add(last.at, passed)
	} else {
		d.addFact(last.fact)
	}
}

func (c *cutter) add(at grid.Cell, as note) {
	if c.zone[at]&as == 0 {
		c.zone[at], c.next = c.zone[at]|as, append(c.next, stage{at, as})
	}
}

func (d *Draft) addFact(f fact) {
	c := &d.cutter
	if c.facts>>f&1 != 0 {
		return
	}
	c.facts |= 1 << f
	for _, at := range d.cellsOf(tileOf(f)) {
		c.add(at, touched)
	}
	switch {
	case f == exitFound && d.exitAt != 0:
		c.add(d.exitAt, passed)
	case f >= firstSwitch:
	case (c.keysGiven | d.game.StartHeld()).Has(f):
		c.hitStart = true
	case d.addable.Has(f):
		c.edge = append(c.edge, entry{Edit{To: tileOf(f)}, c.depth})
	}
}

func (d *Draft) giveEdge() {
	c := &d.cutter
	for _, e := range c.edge {
		if e.AddsKey() {
			c.keysGiven, c.hitStart = c.keysGiven|1<<e.To.Kind(), true
		} else {
			c.given[e.At] = true
			c.add(e.At, touched)
		}
	}
	c.edge = c.edge[:0]
}
