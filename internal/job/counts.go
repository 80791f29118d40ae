package job

// Counts has the number of results of each status.
type Counts struct {
	Solved, Unsolvable, Invalid, Failed int64
}

// Add counts n more results of a status.
func (c *Counts) Add(status Status, n int64) {
	switch status {
	case Solved:
		c.Solved += n
	case Unsolvable:
		c.Unsolvable += n
	case Invalid:
		c.Invalid += n
	case Failed:
		c.Failed += n
	}
}

// Total returns the number of all results.
func (c Counts) Total() int64 { return c.Solved + c.Unsolvable + c.Invalid + c.Failed }

// Plus returns the sum of two counts.
func (c Counts) Plus(d Counts) Counts {
	return Counts{c.Solved + d.Solved, c.Unsolvable + d.Unsolvable, c.Invalid + d.Invalid, c.Failed + d.Failed}
}
