package job

import "github.com/mazeq/mazeq/solver"

// Counts has the number of results of each kind.
type Counts struct {
	Solved, Unsolvable, Invalid, Failed int64

	Losable, Unlosable int64 // of the solved, where that is known

	Answers int64 // jobs that came with one, or whose answer is missing
	Graded  int64 // those of them with a verdict
	Correct int64 // those that are optimal, right or accepted

	Repeats int64 // jobs that had a row already; never set for a batch
}

// Counts returns those of one result.
func (r *Result) Counts() Counts {
	return CountsOf(r.Status, r.Analyze, &r.Result, r.Graded(), &r.Grade)
}

// CountsOf returns the counts of a result of which only these fields are at hand.
func CountsOf(status Status, analyzed bool, found *solver.Result, hasAnswer bool, grade *solver.Grade) Counts {
	knowsLosable := status == Solved && analyzed && !found.Unknown.Has(solver.FactLosable)
	return Counts{
		Solved:     one(status == Solved),
		Unsolvable: one(status == Unsolvable),
		Invalid:    one(status == Invalid),
		Failed:     one(status == Failed),
		Losable:    one(knowsLosable && found.Losable),
		Unlosable:  one(knowsLosable && !found.Losable),
		Answers:    one(hasAnswer),
		Graded:     one(hasAnswer && grade.Verdict != ""),
		Correct:    one(hasAnswer && grade.Correct()),
	}
}

func one(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// Total returns the number of all results.
func (c Counts) Total() int64 { return c.Solved + c.Unsolvable + c.Invalid + c.Failed }

// MaybeLosable returns how many solved mazes are not known to be losable or not.
func (c Counts) MaybeLosable() int64 { return c.Solved - c.Losable - c.Unlosable }

// Plus returns the sum of two counts.
func (c Counts) Plus(d Counts) Counts { return c.add(1, d) }

// Sum adds up some counts.
func Sum(all []Counts) (total Counts) {
	for _, c := range all {
		total = total.Plus(c)
	}
	return total
}

// Times returns the counts of n such results.
func (c Counts) Times(n int64) Counts { return Counts{}.add(n, c) }

// Minus returns what is left of c without d.
func (c Counts) Minus(d Counts) Counts { return c.add(-1, d) }

func (c Counts) add(times int64, d Counts) Counts {
	c.Solved += times * d.Solved
	c.Unsolvable += times * d.Unsolvable
	c.Invalid += times * d.Invalid
	c.Failed += times * d.Failed
	c.Losable += times * d.Losable
	c.Unlosable += times * d.Unlosable
	c.Answers += times * d.Answers
	c.Graded += times * d.Graded
	c.Correct += times * d.Correct
	c.Repeats += times * d.Repeats
	return c
}
