// Package tally counts results by what became of them.
package tally

// Counts has the number of results of each status.
type Counts struct {
	Solved, Unsolvable, Invalid, Failed int64
}

// Of returns the counts of one result.
func Of(status string) (c Counts) {
	switch status {
	case "solved":
		c.Solved = 1
	case "unsolvable":
		c.Unsolvable = 1
	case "invalid":
		c.Invalid = 1
	case "failed":
		c.Failed = 1
	}
	return c
}

// Total returns the number of all results.
func (c Counts) Total() int64 { return c.Solved + c.Unsolvable + c.Invalid + c.Failed }

// Plus returns the sum of two counts.
func (c Counts) Plus(d Counts) Counts { return c.add(1, d) }

// Minus returns what is left of c without d.
func (c Counts) Minus(d Counts) Counts { return c.add(-1, d) }

func (c Counts) add(sign int64, d Counts) Counts {
	c.Solved += sign * d.Solved
	c.Unsolvable += sign * d.Unsolvable
	c.Invalid += sign * d.Invalid
	c.Failed += sign * d.Failed
	return c
}
