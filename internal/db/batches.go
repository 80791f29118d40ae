package db

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// A Batch is a row of mazeq.batches. Its counts take in every version of an id.
type Batch struct {
	Name      string
	Counts    job.Counts
	UpdatedAt time.Time
}

// NoSuchBatch is the error for a batch that has no results.
type NoSuchBatch string

func (name NoSuchBatch) Error() string {
	return fmt.Sprintf("the batch %q has no results, or none yet; mazeq status shows the queue and the batches", string(name))
}

// Batches returns every batch that has results, with the last to be updated last.
func (d *DB) Batches(ctx context.Context) ([]Batch, error) {
	return d.batches(ctx, "ORDER BY updated_at, batch")
}

// Batch returns one batch, or a [NoSuchBatch].
func (d *DB) Batch(ctx context.Context, name string) (Batch, error) {
	if err := d.upgradeIfOlder(ctx); err != nil {
		return Batch{}, err
	}
	return oneBatch(ctx, d.pool, name)
}

func (d *DB) batches(ctx context.Context, clause string, args ...any) ([]Batch, error) {
	if err := d.upgradeIfOlder(ctx); err != nil {
		return nil, err
	}
	return readBatches(ctx, d.pool, clause, args...)
}

func oneBatch(ctx context.Context, q querier, name string) (Batch, error) {
	found, err := readBatches(ctx, q, "WHERE batch = $1", name)
	if len(found) == 0 {
		return Batch{}, cmp.Or(err, error(NoSuchBatch(name)))
	}
	return found[0], err
}

func readBatches(ctx context.Context, q querier, clause string, args ...any) ([]Batch, error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	rows, _ := q.Query(ctx, "SELECT batch, updated_at, "+counterNames+" FROM mazeq.batches "+clause, args...)
	found, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (b Batch, err error) {
		err = row.Scan(withCounts(&b.Counts, &b.Name, &b.UpdatedAt)...)
		return b, err
	})
	return found, wrap("read the batches", err)
}

// changes are what one transaction does to the counts of each batch that it touches.
type changes map[string]job.Counts

func (c changes) add(h Head)         { c[h.Batch] = c[h.Batch].Plus(h.Counts) }
func (c changes) remove(h Head)      { c[h.Batch] = c[h.Batch].Minus(h.Counts) }
func (c changes) touch(batch string) { c.add(Head{Key: Key{Batch: batch}}) }

var addCounts = "INSERT INTO mazeq.batch_counts AS c (batch, " + counterNames + ") VALUES ($1, " + eachCounter("$N", 2) + `)
	ON CONFLICT (batch) DO UPDATE SET updated_at = now(), ` + eachCounter("NAME = c.NAME + excluded.NAME", 0)

func (c changes) queue(statements *pgx.Batch) {
	for _, batch := range slices.Sorted(maps.Keys(c)) {
		if counts := c[batch]; counts == (job.Counts{}) {
			statements.Queue("UPDATE mazeq.batch_counts SET updated_at = now() WHERE batch = $1", batch)
		} else {
			statements.Queue(addCounts, withCounts(&counts, batch)...)
		}
	}
}
