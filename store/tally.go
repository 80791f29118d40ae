package store

import (
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
)

// A tally is what one transaction does to the counts of each batch.
type tally map[string]*Counts

func (t tally) add(batch string, status Status, n int64) {
	if t[batch] == nil {
		t[batch] = new(Counts)
	}
	t[batch].Add(status, n)
}

func (t tally) updates() *pgx.Batch {
	updates := new(pgx.Batch)
	for _, batch := range slices.Sorted(maps.Keys(t)) {
		c := t[batch]
		updates.Queue(`
			INSERT INTO mazeq.batch_counts AS c VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (batch) DO UPDATE SET solved = c.solved + $2, unsolvable = c.unsolvable + $3,
				invalid = c.invalid + $4, failed = c.failed + $5, updated_at = now()`,
			batch, c.Solved, c.Unsolvable, c.Invalid, c.Failed)
	}
	return updates
}
