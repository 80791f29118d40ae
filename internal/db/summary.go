package db

import (
	"cmp"
	"context"
	"math"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/tally"
)

// A Summary describes one batch.
type Summary struct {
	Batch  string
	Counts tally.Counts

	// The details may come from only the first Sampled results.
	Sampled int64
	Reasons []struct {
		Status           string
		Code, ID, Reason string
		Count            int64
	}
	Steps []struct{ From, To, Count int64 }

	DuplicateMazes int64
	ReusedIDs      int64
	ReusedID       string // one of them
}

const detailsQuery = `
	WITH r AS MATERIALIZED (
		SELECT id, status, steps, reason_code, reason, maze_hash FROM mazeq.results WHERE batch = $1 ORDER BY id LIMIT $2
	), scale AS (
		SELECT min(steps) AS least, max(steps) AS most, (max(steps) - min(steps)) / 8 + 1 AS width FROM r
	), reused AS (
		SELECT id FROM r GROUP BY id HAVING count(*) > 1
	)
	SELECT json_build_object(
		'Sampled', (SELECT count(*) FROM r),
		'Reasons', (SELECT json_agg(x) FROM (
			SELECT reason_code AS code, count(*), min(status) AS status, (min(ARRAY[id, reason]))[1] AS id, (min(ARRAY[id, reason]))[2] AS reason
			FROM r WHERE reason_code IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 6) x),
		'Steps', (SELECT json_agg(x) FROM (
			SELECT "from", least("from" + width - 1, most) AS "to", coalesce(count, 0) AS count
			FROM scale CROSS JOIN generate_series(scale.least, most, width) AS "from"
			LEFT JOIN (SELECT steps - (steps - scale.least) % width AS "from", count(*) FROM r, scale GROUP BY 1) n USING ("from")
			ORDER BY 1) x),
		'DuplicateMazes', (SELECT count(*) - count(DISTINCT maze_hash COLLATE "C") FROM r WHERE status <> 'invalid' AND maze_hash IS NOT NULL),
		'ReusedIDs', (SELECT count(*) FROM reused),
		'ReusedID', (SELECT min(id) FROM reused))`

// Summarize describes a batch. The counts are exact, and the details come from
// at most sample results, or from all if sample is 0.
func (d *DB) Summarize(ctx context.Context, batch string, sample int64) (Summary, error) {
	whole, err := d.Batch(ctx, batch)
	if err != nil {
		return Summary{}, err
	}
	var s Summary
	// A plain index scan stops at the limit, and needs no statistics to be chosen.
	const begin = `BEGIN READ ONLY; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_seqscan = off;
		SET LOCAL jit = off; SET LOCAL work_mem = '64MB'`
	err = pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, detailsQuery, batch, cmp.Or(sample, math.MaxInt64)).Scan(&s)
	})
	s.Batch, s.Counts = batch, whole.Counts
	return s, err
}
