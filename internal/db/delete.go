package db

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// Delete removes the results of a batch, and returns their counts.
func (d *DB) Delete(ctx context.Context, batch string) (deleted job.Counts, err error) {
	if err := d.upgradeIfOlder(ctx); err != nil {
		return deleted, err
	}
	err = d.alone(ctx, []string{batch}, func(tx pgx.Tx) (err error) {
		deleted, err = deleteRows(ctx, tx, batch)
		return err
	})
	if err != nil {
		return job.Counts{}, wrap("delete the batch", err)
	}
	d.Reclaim(ctx, deleted.Total())
	return deleted, nil
}

// OlderThan returns the batches that were last updated more than some time ago, the oldest first.
func (d *DB) OlderThan(ctx context.Context, age time.Duration) ([]Batch, error) {
	return d.batches(ctx, "WHERE updated_at < now() - $1::interval ORDER BY updated_at, batch", age)
}

// DeleteUnlessUpdated removes a batch if it is still as it was, and reports
// whether it did. It leaves [DB.Reclaim] to its caller.
func (d *DB) DeleteUnlessUpdated(ctx context.Context, was Batch) (deleted bool, err error) {
	err = d.alone(ctx, []string{was.Name}, func(tx pgx.Tx) error {
		now, err := oneBatch(ctx, tx, was.Name)
		if deleted = err == nil && now.UpdatedAt.Equal(was.UpdatedAt); deleted {
			_, err = deleteRows(ctx, tx, was.Name)
		}
		return err
	})
	if errors.Is(err, NoSuchBatch(was.Name)) {
		return false, nil
	}
	return deleted && err == nil, wrap("delete the batch", err)
}

// deleteRows needs the batch's lock.
func deleteRows(ctx context.Context, tx pgx.Tx, batch string) (deleted job.Counts, err error) {
	all := new(pgx.Batch)
	for _, table := range []string{"result_rows", "resends", "mazes", "briefs", "summaries"} {
		all.Queue("DELETE FROM mazeq."+table+" WHERE batch = $1", batch)
	}
	all.Queue("WITH gone AS (DELETE FROM mazeq.batch_counts WHERE batch = $1 RETURNING *) SELECT "+eachCounter("coalesce(max(NAME), 0)", 0)+" FROM gone", batch).
		QueryRow(func(row pgx.Row) error { return row.Scan(withCounts(&deleted)...) })
	err = tx.SendBatch(ctx, all).Close()
	return deleted, err
}

// Reclaim frees the space of deleted rows, which autovacuum may never get to
// on a server that runs only as long as a command. Its cost goes with the whole
// table, so it waits until they are a tenth of that. The rows are gone whether
// or not it works.
func (d *DB) Reclaim(ctx context.Context, deleted int64) {
	var left int64
	err := d.pool.QueryRow(ctx, "SELECT coalesce(sum(total), 0) FROM mazeq.batches").Scan(&left)
	if err != nil || deleted == 0 || 10*deleted < deleted+left {
		return
	}
	// The first pass empties the index's pages. The second can hand them out
	// again, once some transaction has ended in between.
	for _, sql := range []string{vacuum, "SELECT pg_current_xact_id()", vacuum} {
		_, _ = d.pool.Exec(ctx, sql)
	}
}

const vacuum = "VACUUM mazeq.result_rows, mazeq.resends, mazeq.mazes, mazeq.briefs"
