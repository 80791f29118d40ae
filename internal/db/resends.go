package db

import (
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// queueResends notes when some jobs, in the order of their keys, were last sent.
func queueResends(statements *pgx.Batch, rows []row) {
	if len(rows) > 0 {
		statements.Queue(`
			INSERT INTO mazeq.resends AS s SELECT * FROM unnest($1::text[], $2::text[], $3::uuid[], $4::timestamptz[])
			ON CONFLICT (batch, id, digest) DO UPDATE SET resent_at = greatest(s.resent_at, excluded.resent_at)`,
			append(keysOf(rows), timesOf(rows))...)
	}
}

// queueMeta follows queueResends, and gives each row the meta of its last sending,
// in whatever order they are stored. Only a row whose meta differs is written.
// The shape keeps it to a few probes a key, whatever the statistics say.
func queueMeta(statements *pgx.Batch, rows []row) {
	rows = slices.DeleteFunc(rows, func(r row) bool { return !r.MetaIsFree })
	if len(rows) == 0 {
		return
	}
	metas := make([]string, len(rows))
	for i := range rows {
		metas[i] = rows[i].lastMeta
	}
	statements.Queue(`
		WITH changed AS MATERIALIZED (
			SELECT r.ctid AS place, given
			FROM unnest($1::text[], $2::text[], $3::uuid[], $4::timestamptz[], $5::text[]) AS k (b, i, d, sent_at, meta),
				LATERAL (SELECT ctid, meta FROM mazeq.result_rows r WHERE `+sameKey+` LIMIT 1) r, CAST(nullif(k.meta, '') AS jsonb) given
			WHERE r.meta::text IS DISTINCT FROM given::text AND sent_at = (SELECT resent_at FROM mazeq.resends r WHERE `+sameKey+`))
		UPDATE mazeq.result_rows r SET meta = given FROM changed WHERE r.ctid = place AND r.ctid = ANY(ARRAY(SELECT place FROM changed))`,
		append(keysOf(rows), timesOf(rows), metas)...)
}

func timesOf(rows []row) []time.Time {
	times := make([]time.Time, len(rows))
	for i := range rows {
		times[i] = rows[i].lastSent
	}
	return times
}
