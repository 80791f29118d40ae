package store

import (
	"time"

	"github.com/mazeq/mazeq/internal/db/column"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A Result is a row of mazeq.results. A field is zero where its column is
// NULL, but for an analysed OpenSteps and a Grade's Steps and Left, which are
// -1. Unknown names the columns that are NULL only because of a limit, or
// because the row is older than they are.
type Result struct {
	Batch, ID string
	Meta      string // JSON, or empty
	Sample    int    // which of several jobs that are otherwise the same; 0 for the first, whose column has 1
	Status    Status

	// Result holds what the solver found. Its Code and Reason also serve an
	// invalid or a failed job. A Cost that is left zero is saved as Steps.
	solver.Result
	Analyze  bool   // the job asked for analysis
	AnyRoute bool   // it would settle for a route that is MaybeLonger
	Repair   Repair // zero unless it asked for one, and is valid

	HasAnswer bool         // the job came with an answer to grade
	Answer    string       // as given
	Missing   bool         // in place of HasAnswer: an answer was expected, and there was none
	Grading   string       // JSON with the fields of solver.Grading, or empty for the defaults
	Grade     solver.Grade // zero if the answer was not looked at

	Maze          string // empty if the job had none, or one past the limit
	Rules         string // JSON, or empty if they were invalid
	Height, Width int    // 0 unless the maze is a rectangle
	MazeHash      string // the hex SHA-256 of Maze

	Worker                  string
	SolveTime               time.Duration
	SubmittedAt, FinishedAt time.Time

	// Digest identifies an invalid or a failed job, whose row may not hold all
	// of it. Leave it zero in a result of your own.
	Digest [16]byte
}

// AppendJSON appends the result as the object that "mazeq solve --json" prints.
func (r *Result) AppendJSON(dst []byte) []byte {
	return column.Printed.AppendJSON(dst, new(r.own()))
}

// A Repair is the fewest edits found that make a maze meet an aim; see [solver.Solver.Repair].
type Repair struct {
	Aim solver.Aim

	// Found says that the maze meets the aim after Count edits, which may be 0.
	// Proved says that no fewer will do or, if not Found, that none will.
	Found, Proved bool
	Count         int

	// Edits is JSON for a list of [solver.Edit], and Maze has them made. Both are empty if there are none.
	Edits, Maze string
}

// A Status says how a job ended.
type Status string

// The statuses.
const (
	Solved     Status = "solved"
	Unsolvable Status = "unsolvable"
	Invalid    Status = "invalid" // the input is at fault
	Failed     Status = "failed"  // mazeq gave up
)

// Answered reports whether the maze was found solvable or unsolvable.
func (s Status) Answered() bool { return job.Status(s).Answered() }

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
