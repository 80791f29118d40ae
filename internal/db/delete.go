package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/tally"
)

// Delete removes the results of a batch, and returns how many of each status
// there were. Jobs of the batch that are still queued get rows afresh.
func (d *DB) Delete(ctx context.Context, batch string) (tally.Counts, error) {
	var deleted tally.Counts
	err := pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			WITH gone AS (DELETE FROM mazeq.result_rows WHERE batch = $1 RETURNING status)
			SELECT count(*) FILTER (WHERE status = 'solved'), count(*) FILTER (WHERE status = 'unsolvable'),
				count(*) FILTER (WHERE status = 'invalid'), count(*) FILTER (WHERE status = 'failed') FROM gone`, batch).
			Scan(&deleted.Solved, &deleted.Unsolvable, &deleted.Invalid, &deleted.Failed)
		if err != nil {
			return err
		}
		changes := changes{batch: tally.Counts{}.Minus(deleted)}
		// Subtracting keeps the counts right for rows saved in the meantime.
		if err := tx.SendBatch(ctx, changes.updates()).Close(); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, "DELETE FROM mazeq.batch_counts WHERE batch = $1 AND solved + unsolvable + invalid + failed = 0", batch)
		return err
	})
	if err != nil {
		return tally.Counts{}, fmt.Errorf("delete the batch: %w", err)
	}
	return deleted, nil
}
