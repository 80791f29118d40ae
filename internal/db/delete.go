package db

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/tally"
)

// Delete removes the results of a batch, and returns their counts.
func (d *DB) Delete(ctx context.Context, batch string) (tally.Counts, error) {
	if err := d.upgradeIfOlder(ctx); err != nil {
		return tally.Counts{}, err
	}
	deleted, err := d.deleteRows(ctx, batch)
	if err == nil {
		d.reclaim(ctx, deleted.Total())
	}
	return deleted, err
}

// DeleteOlderThan removes each batch that was last updated more than some time
// ago, and then calls deleted with its counts.
func (d *DB) DeleteOlderThan(ctx context.Context, age time.Duration, deleted func(batch string, counts tally.Counts)) error {
	if err := d.upgradeIfOlder(ctx); err != nil {
		return err
	}
	var total int64
	var cutoff time.Time
	if err := d.pool.QueryRow(ctx, "SELECT now() - $1::interval", age).Scan(&cutoff); err != nil {
		return err
	}
	// One at a time, since a batch may be updated while another is being deleted.
	for {
		var batch string
		err := d.pool.QueryRow(ctx, "SELECT batch FROM mazeq.batches WHERE updated_at < $1 ORDER BY updated_at LIMIT 1", cutoff).Scan(&batch)
		if errors.Is(err, pgx.ErrNoRows) {
			d.reclaim(ctx, total)
			return nil
		} else if err != nil {
			return err
		}
		counts, err := d.deleteRows(ctx, batch)
		if err != nil {
			return err
		}
		total += counts.Total()
		deleted(batch, counts)
	}
}

func (d *DB) deleteRows(ctx context.Context, batch string) (deleted tally.Counts, err error) {
	remove := func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			WITH gone AS (DELETE FROM mazeq.result_rows WHERE batch = $1 RETURNING status, losable, verdict, left(answer, 0) AS answer, answer_missing)
			SELECT `+countRows+" FROM gone", batch).Scan(withCounts(&deleted)...)
		if err != nil {
			return err
		}
		finish := new(pgx.Batch)
		finish.Queue("DELETE FROM mazeq.resends WHERE batch = $1", batch)
		changes{batch: tally.Counts{}.Minus(deleted)}.queue(finish) // subtracting allows for rows saved in the meantime
		finish.Queue("DELETE FROM mazeq.batch_counts WHERE batch = $1 AND solved + unsolvable + invalid + failed = 0", batch)
		return tx.SendBatch(ctx, finish).Close()
	}
	if err := pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, remove); err != nil {
		return tally.Counts{}, wrap("delete the batch", err)
	}
	return deleted, nil
}

// reclaim frees the space of deleted rows, which autovacuum may never get to
// on a server that runs only as long as a command. Its cost goes with the whole
// table, so it waits until they are a tenth of that. The rows are gone whether
// or not it works.
func (d *DB) reclaim(ctx context.Context, deleted int64) {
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

const vacuum = "VACUUM mazeq.result_rows, mazeq.resends"
