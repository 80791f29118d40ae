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

	// The rest may come from only the first Sampled results.
	Sampled int64

	ReusedIDs int64  // that came with several mazes or rules
	ReusedID  string // one of them

	// Outdated counts the results whose id was later sent with another maze or
	// other rules. What follows leaves them out.
	Outdated tally.Counts

	Reasons []struct {
		Status           string
		Code, ID, Reason string // with one result as an example
		Count            int64
	}
	Verdicts []struct {
		Verdict, ID, Note string // with one result as an example
		Count             int64
	}
	Trap *struct { // the losable maze that is quickest to lose
		ID    string
		Steps *int64
	}
	Steps []struct{ From, To, Count int64 }

	DuplicateMazes int64 // that another id has too
}

// A version is a maze with its rules, whatever the answer. Only ids with
// several rows pay for telling theirs apart.
var detailsQuery = `
	WITH sample AS MATERIALIZED (
		SELECT id, digest, status, steps, reason_code, reason, maze_hash COLLATE "C", losable, trap_steps,
			left(answer, 0) AS answer, verdict = 'missing' AS answer_missing, verdict, answer_note
		FROM mazeq.results WHERE batch = $1 ORDER BY id LIMIT $2
	), reused AS MATERIALIZED (
		SELECT id, digest, outdated FROM (SELECT id FROM sample GROUP BY id HAVING count(*) > 1) several, LATERAL (
			SELECT digest, min(version) OVER () <> max(version) OVER () AS differ,
				max(sent_at) OVER (PARTITION BY version) < max(sent_at) OVER () AS outdated
			FROM (
				SELECT digest, sent_at, concat(maze_hash, rules, CASE status WHEN 'invalid' THEN reason END) COLLATE "C" AS version
				FROM mazeq.results WHERE batch = $1 AND id = several.id) same_id
		) versions WHERE differ
	), r AS NOT MATERIALIZED (
		SELECT * FROM sample s WHERE NOT EXISTS (SELECT FROM reused WHERE outdated AND (id, digest) = (s.id, s.digest))
	), scale AS (
		SELECT min(steps) AS least, max(steps) AS most, (max(steps) - min(steps)) / 8 + 1 AS width FROM r
	)
	SELECT json_build_object(
		'Sampled', (SELECT count(*) FROM sample),
		'ReusedIDs', (SELECT count(DISTINCT id) FROM reused),
		'ReusedID', (SELECT min(id) FROM reused),
		'Outdated', (SELECT to_json(x) FROM (
			SELECT ` + eachCounter("count(*) FILTER (WHERE ROWS) AS NAME", 0) + ` FROM sample JOIN reused USING (id, digest) WHERE outdated) x),
		'Reasons', (SELECT json_agg(x) FROM (
			SELECT reason_code AS code, count(*), min(status) AS status, (min(ARRAY[id, reason]))[1] AS id, (min(ARRAY[id, reason]))[2] AS reason
			FROM r WHERE reason_code IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 6) x),
		'Verdicts', (SELECT json_agg(x) FROM (
			SELECT verdict, count(*), (min(ARRAY[id, answer_note]))[1] AS id, (min(ARRAY[id, answer_note]))[2] AS note
			FROM r WHERE verdict IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1) x),
		'Trap', (SELECT to_json(x) FROM (SELECT id, trap_steps AS steps FROM r WHERE losable ORDER BY 2, 1 LIMIT 1) x),
		'Steps', (SELECT json_agg(x) FROM (
			SELECT "from", least("from" + width - 1, most) AS "to", coalesce(count, 0) AS count
			FROM scale CROSS JOIN generate_series(scale.least, most, width) AS "from"
			LEFT JOIN (SELECT steps - (steps - scale.least) % width AS "from", count(*) FROM r, scale GROUP BY 1) n USING ("from")
			ORDER BY 1) x),
		'DuplicateMazes', (SELECT coalesce(sum(ids - 1), 0) FROM (
			SELECT count(DISTINCT id) AS ids FROM r WHERE status <> 'invalid' AND maze_hash IN (
				SELECT maze_hash FROM r GROUP BY 1 HAVING count(*) > 1) GROUP BY maze_hash) x))`

// beginScan is for reading a batch in the order of its ids. A plain index scan
// streams, stops at a limit, and needs no statistics to be chosen.
const beginScan = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
	SET LOCAL enable_bitmapscan = off; SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET LOCAL work_mem = '64MB';`

// Summarize describes a batch, and needs only a reader's rights. The counts are
// exact, and the details come from at most sample results, or from all if
// sample is 0.
func (d *DB) Summarize(ctx context.Context, batch string, sample int64) (Summary, error) {
	whole, err := d.Batch(ctx, batch)
	if err != nil {
		return Summary{}, err
	}
	var s Summary
	// The planner cannot tell how many rows the parts have, and a nested loop over two would be quadratic.
	options := pgx.TxOptions{BeginQuery: beginScan + "SET LOCAL enable_nestloop = off"}
	err = pgx.BeginTxFunc(ctx, d.pool, options, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, detailsQuery, batch, cmp.Or(sample, math.MaxInt64)).Scan(&s)
	})
	s.Batch, s.Counts = batch, whole.Counts
	return s, err
}
