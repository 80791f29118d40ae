package draft

import (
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

	zone         []note // touched and passed
	facts        uint64
	front, next  []grid.Cell // touched
	marks        []grid.Cell // passed, and not yet looked at
	edge, ranked []entry
	depth        int32
	hitStart     bool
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
			d.Work += 2 * len(c.edge)
			c.edge = slices.DeleteFunc(c.edge, func(e entry) bool { return !e.AddsKey() && d.isInside(e.At) })
			if edits++; smallest == nil || len(c.edge) < len(smallest) {
				smallest = d.edgeByMerit(most == 1)
			}
			d.giveEdge()
		}
	}
	return max(edits, surveyed.Edits()), smallest
}

func (d *Draft) beginZone() {
	c := &d.cutter
	c.zone, c.facts, c.depth, c.hitStart = wave.Zeroed(c.zone, len(d.tiles)), 0, 0, false
	c.next, c.marks, c.edge = c.next[:0], c.marks[:0], c.edge[:0]
	if last := d.survey.last; last.at != 0 {
		c.addPassed(last.at)
	} else {
		d.addFact(last.fact)
	}
}

func (c *cutter) addTouched(at grid.Cell) {
	if c.zone[at]&touched == 0 {
		c.zone[at], c.next = c.zone[at]|touched, append(c.next, at)
	}
}

func (c *cutter) addPassed(at grid.Cell) {
	if c.zone[at]&passed == 0 {
		c.zone[at], c.marks = c.zone[at]|passed, append(c.marks, at)
	}
}

func (d *Draft) addFact(f fact) {
	c := &d.cutter
	if c.facts>>f&1 != 0 {
		return
	}
	c.facts |= 1 << f
	for _, at := range d.cellsOf(tileOf(f)) {
		c.addTouched(at)
	}
	switch {
	case f == exitFound && d.exitAt != 0:
		c.addPassed(d.exitAt)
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
			c.addTouched(e.At)
		}
	}
	c.edge = c.edge[:0]
}
