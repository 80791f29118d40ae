package db

import (
	"fmt"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
)

// A counter is a column of mazeq.batch_counts and of mazeq.receipts.
type counter struct {
	name  string
	rows  string // the condition on a result
	field func(*job.Counts) *int64
}

// correctRow is the column correct of the views, for a row as it is stored.
const correctRow = "(verdict IN ('optimal', 'right') OR accepted IS TRUE)"

var counters = []counter{
	{"solved", "status = 'solved'", func(c *job.Counts) *int64 { return &c.Solved }},
	{"unsolvable", "status = 'unsolvable'", func(c *job.Counts) *int64 { return &c.Unsolvable }},
	{"invalid", "status = 'invalid'", func(c *job.Counts) *int64 { return &c.Invalid }},
	{"failed", "status = 'failed'", func(c *job.Counts) *int64 { return &c.Failed }},
	{"losable", "losable", func(c *job.Counts) *int64 { return &c.Losable }},
	{"unlosable", "NOT losable", func(c *job.Counts) *int64 { return &c.Unlosable }},
	{"answers", "answer IS NOT NULL OR answer_missing", func(c *job.Counts) *int64 { return &c.Answers }},
	{"graded", "verdict IS NOT NULL", func(c *job.Counts) *int64 { return &c.Graded }},
	{"correct", correctRow, func(c *job.Counts) *int64 { return &c.Correct }},
}

// eachCounter lists some SQL once for each counter. In it, NAME and ROWS stand
// for the counter's, and $N for a parameter, of which the first is $first.
func eachCounter(sql string, first int) string {
	list := make([]string, len(counters))
	for i, c := range counters {
		list[i] = strings.NewReplacer("NAME", c.name, "ROWS", c.rows, "$N", fmt.Sprint("$", first+i)).Replace(sql)
	}
	return strings.Join(list, ", ")
}

var (
	counterNames = eachCounter("NAME", 0)
	countRows    = eachCounter("count(*) FILTER (WHERE ROWS)", 0)
)

// withCounts appends the counters of c to some arguments or scan targets.
func withCounts(c *job.Counts, values ...any) []any {
	for _, counter := range counters {
		values = append(values, counter.field(c))
	}
	return values
}
