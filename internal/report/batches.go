package report

import (
	"io"
	"strconv"

	"github.com/mazeq/mazeq/internal/db"
)

// WriteBatches prints a table with a line for each batch.
func WriteBatches(w io.Writer, batches []db.Batch) error {
	var rows [][]string
	for _, b := range batches {
		row := []string{b.Name}
		for _, n := range []int64{b.Counts.Total(), b.Counts.Solved, b.Counts.Unsolvable, b.Counts.Invalid, b.Counts.Failed} {
			row = append(row, strconv.FormatInt(n, 10))
		}
		rows = append(rows, append(row, b.UpdatedAt.Format("2006-01-02 15:04:05Z07")))
	}
	heading := []string{"batch", "total", "solved", "unsolvable", "invalid", "failed", "updated"}
	return WriteTable(w, heading, []bool{false, true, true, true, true, true, false}, rows)
}
