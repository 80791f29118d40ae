package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// mergeWithStored applies the rules for jobs that have a row already, and
// returns the rows that are left to insert.
func mergeWithStored(ctx context.Context, conn *pgx.Conn, rows []row, changes tally) ([]row, error) {
	batches, ids, digests := make([]string, len(rows)), make([]string, len(rows)), make([][16]byte, len(rows))
	for i, r := range rows {
		batches[i], ids[i], digests[i] = r.Batch, r.ID, r.digest
	}
	// LIMIT keeps this one probe per key, whatever the statistics say.
	stored, _ := conn.Query(ctx, `
		SELECT k.n - 1, r.status, r.wants_analysis
		FROM unnest($1::text[], $2::text[], $3::uuid[]) WITH ORDINALITY AS k (batch, id, digest, n),
		LATERAL (SELECT * FROM mazeq.result_rows WHERE (batch, id, digest) = (k.batch, k.id, k.digest) LIMIT 1) r
		ORDER BY k.n`, batches, ids, digests)

	const byKey = " WHERE (batch, id, digest) = ($1, $2, $3)"
	var (
		updates  pgx.Batch
		i        int
		status   Status
		analyzed bool
	)
	fresh := slices.Clone(rows)
	_, err := pgx.ForEachRow(stored, []any{&i, &status, &analyzed}, func() error {
		r := rows[i]
		if status == Failed && (r.Status != Failed || r.Maze != "") {
			updates.Queue("DELETE FROM mazeq.result_rows"+byKey+" AND status = 'failed'", r.Batch, r.ID, digests[i]).
				Exec(func(tag pgconn.CommandTag) error {
					changes.add(r.Batch, Failed, -tag.RowsAffected())
					return nil
				})
			return nil
		}
		if status.Answered() && !analyzed && r.Status.Answered() && r.Analyze {
			updates.Queue(`UPDATE mazeq.result_rows SET wants_analysis = true, open_steps = nullif($4, -1),
				needed_keys = CASE status WHEN 'solved' THEN $5 END`+byKey, r.Batch, r.ID, digests[i], r.OpenSteps, r.NeededKeys)
		}
		fresh[i].Result = nil
		return nil
	})
	if err == nil && updates.Len() > 0 {
		err = conn.SendBatch(ctx, &updates).Close()
	}
	return slices.DeleteFunc(fresh, func(r row) bool { return r.Result == nil }), err
}
