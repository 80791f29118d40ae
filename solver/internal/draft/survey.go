package draft

import (
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A survey floods the level from the start. Whenever the flood stops, it makes
// the cheapest edit at its edge and goes on. What it pays for a cell is the cost
// of one way there, so the dearest part of the goal bounds every repair.
//
// A cell is touched by a move towards it, and passed once play can go on from it.
type survey struct {
	draft *Draft
	mood  Mood

	notes []note
	steps []int32     // by cell that is touched, but for floor: the time then
	time  int32       // in moves
	marks []grid.Cell // just touched, and not yet looked at
	order []grid.Cell // the cells passed, in turn
	done  int         // of those, how many it has gone on from
	free  int         // and how many took no edit

	cost          Cost
	plain, puzzle offers
	waiting       [factCount][]grid.Cell // the doors and gates that are shut
	facts         uint64
	sources       [factCount]grid.Cell // where each fact was found; 0 for a key that is added

	needs   []need // those that take an edit
	met     int    // how many of the first of them are met
	hasNews bool   // it has come to a fact or an item
	last    need   // the one that it waited for last, which is the dearest
}

// A Mood says what a survey takes for granted.
type Mood uint8

// The moods. Each has the doubts of the one before.
const (
	Lenient Mood = iota
	Frugal       // each door that uses up a key takes an edit
	Wary         // so does each gate and one-way cell, and portals are shut
)

// A note has the move by which a cell was touched, and above that these bits.
type note uint8

const (
	touched note = 8 << iota
	passed
	cleared // it was passed by an edit
	waited  // it was touched before its key or switch
	near    // it was touched before any edit
)

// Survey returns the least that a repair can cost in a mood, or Never. It stops
// once that is known to take more than some edits.
func (d *Draft) Survey(mood Mood, most int) Cost {
	return d.surveyUntil(mood, most, d.survey.meetsGoal)
}

// SurveyNearest stops at the first part of the goal that takes an edit.
func (d *Draft) SurveyNearest(mood Mood) Cost {
	s := &d.survey
	return d.surveyUntil(mood, AnyNumber, func() bool {
		hasNews := s.hasNews
		s.hasNews = false
		return s.meetsGoal() || hasNews && slices.ContainsFunc(s.needs, s.has)
	})
}

// AnyNumber of edits lets a survey go on to the goal.
const AnyNumber = math.MaxInt32

func (d *Draft) surveyUntil(mood Mood, most int, isFarEnough func() bool) Cost {
	s := &d.survey
	s.begin(d, mood)
	d.Work += 100 + len(d.tiles)/32
	if d.lacksBoxes() {
		return Never
	}
	for {
		if s.flood(); s.cost == 0 {
			s.free = len(s.order)
		}
		if isFarEnough() {
			return s.cost
		}
		queue := &s.plain
		if s.puzzle.cost() < queue.cost() {
			queue = &s.puzzle
		}
		if cost := queue.cost(); cost == Never || cost.Edits() > most {
			return cost
		}
		s.take(queue.pop())
	}
}

func (s *survey) begin(d *Draft, mood Mood) {
	g := d.game
	s.draft, s.mood, s.notes = d, mood, wave.Zeroed(s.notes, len(d.tiles))
	s.steps = slices.Grow(s.steps[:0], len(d.tiles))[:len(d.tiles)]
	s.order, s.done, s.free, s.cost = slices.Grow(s.order[:0], len(d.tiles)+len(g.Marks)), 0, 0, 0 // a one-way cell may come twice
	s.plain, s.puzzle = offers{list: s.plain.list[:0]}, offers{list: s.puzzle.list[:0]}
	s.facts, s.needs, s.met = uint64(g.StartHeld()), d.needs(), 0
	for f := range s.waiting {
		s.waiting[f], s.sources[f] = s.waiting[f][:0], g.Start
	}

	// A key that the maze lacks comes before any hole, and a second copy after.
	s.offerKeys(d.addable &^ g.Present(grid.Key))
	s.notes[g.Start], s.time = touched|near, 0
	if s.touch(g.Start); d.tiles[g.Start] != grid.WallTile {
		s.pass(g.Start)
	}
	s.flood()
	s.offerKeys(d.addable & g.Present(grid.Key))
	s.needs = slices.DeleteFunc(s.needs, s.has)
}

func (s *survey) offerKeys(kinds grid.KeySet) {
	for kind := range kinds.Kinds() {
		if s.draft.cutter.keysGiven.Has(kind) {
			s.learn(kind, 0)
		} else {
			s.plain.push(Edit{To: grid.Key.Tile(kind)}, CostOf(1, 0))
		}
	}
}

func (s *survey) take(o offer) {
	s.cost = o.cost
	if o.AddsKey() {
		s.learn(o.To.Kind(), 0)
	} else {
		s.clear(o.At)
	}
}

func (s *survey) has(n need) bool {
	if n.at != 0 {
		return s.notes[n.at]&passed != 0
	}
	return s.facts>>n.fact&1 != 0
}

func (s *survey) meetsGoal() bool {
	for ; s.met < len(s.needs); s.met++ {
		if !s.has(s.needs[s.met]) {
			s.last = s.needs[s.met]
			return false
		}
	}
	return true
}
