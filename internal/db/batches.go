package db

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/tally"
)

// A Batch is a row of mazeq.batches.
type Batch struct {
	Name      string
	Counts    tally.Counts
	UpdatedAt time.Time
}

// NoSuchBatch is the error for a batch that has no results.
type NoSuchBatch string

func (name NoSuchBatch) Error() string {
	return fmt.Sprintf("the batch %q has no results, or none yet; mazeq status shows the queue and the batches", string(name))
}

const selectBatches = "SELECT batch, solved, unsolvable, invalid, failed, updated_at FROM mazeq.batches "

func scanBatch(row pgx.CollectableRow) (b Batch, err error) {
	c := &b.Counts
	err = row.Scan(&b.Name, &c.Solved, &c.Unsolvable, &c.Invalid, &c.Failed, &b.UpdatedAt)
	return b, err
}

// Batches returns every batch that has results, with the last to be updated last.
func (d *DB) Batches(ctx context.Context) ([]Batch, error) {
	rows, _ := d.pool.Query(ctx, selectBatches+"ORDER BY updated_at, batch")
	return pgx.CollectRows(rows, scanBatch)
}

// Batch returns one batch, or a [NoSuchBatch].
func (d *DB) Batch(ctx context.Context, name string) (Batch, error) {
	rows, _ := d.pool.Query(ctx, selectBatches+"WHERE batch = $1", name)
	batch, err := pgx.CollectOneRow(rows, scanBatch)
	if errors.Is(err, pgx.ErrNoRows) {
		return batch, NoSuchBatch(name)
	}
	return batch, err
}

// changes are what one transaction does to the counts of each batch.
type changes map[string]tally.Counts

func (c changes) add(h Head)    { c[h.Batch] = c[h.Batch].Plus(h.Counts) }
func (c changes) remove(h Head) { c[h.Batch] = c[h.Batch].Minus(h.Counts) }

func (c changes) updates() *pgx.Batch {
	updates := new(pgx.Batch)
	for _, batch := range slices.Sorted(maps.Keys(c)) {
		n := c[batch]
		updates.Queue(`
			INSERT INTO mazeq.batch_counts AS c VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (batch) DO UPDATE SET solved = c.solved + $2, unsolvable = c.unsolvable + $3,
				invalid = c.invalid + $4, failed = c.failed + $5, updated_at = now()`,
			batch, n.Solved, n.Unsolvable, n.Invalid, n.Failed)
	}
	return updates
}
