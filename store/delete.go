package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// Delete removes the results of a batch, and returns how many of each status
// there were. Jobs of the batch that are still queued get rows afresh.
func (s *Store) Delete(ctx context.Context, batch string) (Counts, error) {
	var deleted Counts
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			WITH gone AS (DELETE FROM mazeq.result_rows WHERE batch = $1 RETURNING status)
			SELECT status, count(*) FROM gone GROUP BY status`, batch)
		var status Status
		var n int64
		changes := tally{}
		if _, err := pgx.ForEachRow(rows, []any{&status, &n}, func() error {
			deleted.Add(status, n)
			changes.add(batch, status, -n)
			return nil
		}); err != nil {
			return err
		}
		// Subtracting keeps the counts right for rows saved in the meantime.
		if err := tx.SendBatch(ctx, changes.updates()).Close(); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, "DELETE FROM mazeq.batch_counts WHERE batch = $1 AND solved + unsolvable + invalid + failed = 0", batch)
		return err
	})
	if err != nil {
		return Counts{}, fmt.Errorf("delete the batch: %w", err)
	}
	return deleted, nil
}
