package store

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/postgres"
)

// A row is a result with the rest of its primary key.
type row struct {
	*Result
	digest job.Digest
}

func compareKeys(a, b row) int {
	if c := cmp.Or(strings.Compare(a.Batch, b.Batch), strings.Compare(a.ID, b.ID)); c != 0 {
		return c
	}
	return bytes.Compare(a.digest[:], b.digest[:])
}

// worth ranks the results of one job.
func (r row) worth() int {
	switch {
	case r.Status == Failed:
		return 0
	case r.Analyze:
		return 2
	}
	return 1
}

// Save stores results in one transaction, and is safe to repeat.
//
// A job is its batch, id, maze and rules, and has one row. A later result only
// replaces a failed one, or fills in a missing analysis.
func (s *Store) Save(ctx context.Context, results []Result) error {
	if len(results) == 0 {
		return nil
	}
	rows := make([]row, len(results))
	for i := range results {
		rows[i] = row{&results[i], job.DigestOf(&results[i])}
	}
	// Writers that take their keys in one order cannot deadlock on them.
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(compareKeys(a, b), b.worth()-a.worth()) })
	rows = slices.CompactFunc(rows, func(a, b row) bool { return compareKeys(a, b) == 0 })

	// Nearly every job is new, so the first try does not look for old rows.
	for merge := false; ; merge = true {
		switch err := s.write(ctx, rows, merge); postgres.Code(err) {
		case postgres.UniqueViolation, postgres.Deadlock:
		case postgres.LockTimeout:
			if err := s.evictStalledWriters(ctx); err != nil {
				return err
			}
		default:
			if err != nil {
				return fmt.Errorf("save results: %w", err)
			}
			return nil
		}
	}
}

const beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL application_name = 'mazeq save';
	SET LOCAL lock_timeout = '2s'`

// evictStalledWriters ends the transactions of workers that froze or dropped
// off the network in mid-write. Their locks would stop the workers that took
// over their jobs, and before Postgres 17 no timeout ends a stalled COPY.
func (s *Store) evictStalledWriters(ctx context.Context) error {
	_, err := s.pool.Exec(ctx, `
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = session_user AND application_name = 'mazeq save'
		  AND wait_event = 'ClientRead' AND xact_start < now() - interval '5s'`)
	if err != nil {
		return fmt.Errorf("end stalled writes: %w", err)
	}
	return nil
}

func (s *Store) write(ctx context.Context, rows []row, merge bool) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	tx, err := conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: beginWrite})
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // nothing to undo after a commit, and a failure closes the connection

	changes := tally{}
	if merge {
		if rows, err = mergeWithStored(ctx, tx, rows, changes); err != nil {
			return err
		}
	}
	if err := copyRows(ctx, tx, rows); err != nil {
		return err
	}
	for _, r := range rows {
		changes.add(r.Batch, r.Status, 1)
	}
	// The counts go last: every writer of a batch needs the same row.
	if err := changes.apply(ctx, tx); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

// mergeWithStored applies the rules for jobs that have a row already, and
// returns the rows that are left to insert.
func mergeWithStored(ctx context.Context, tx pgx.Tx, rows []row, changes tally) ([]row, error) {
	batches, ids, digests := make([]string, len(rows)), make([]string, len(rows)), make([][16]byte, len(rows))
	for i, r := range rows {
		batches[i], ids[i], digests[i] = r.Batch, r.ID, r.digest
	}
	// LIMIT keeps this one probe per key, whatever the statistics say.
	stored, _ := tx.Query(ctx, `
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
		err = tx.SendBatch(ctx, &updates).Close()
	}
	return slices.DeleteFunc(fresh, func(r row) bool { return r.Result == nil }), err
}

// A tally is what one transaction does to the counts of each batch.
type tally map[string]*Counts

func (t tally) add(batch string, status Status, n int64) {
	if t[batch] == nil {
		t[batch] = new(Counts)
	}
	t[batch].Add(status, n)
}

func (t tally) apply(ctx context.Context, tx pgx.Tx) error {
	var updates pgx.Batch
	for _, batch := range slices.Sorted(maps.Keys(t)) {
		c := t[batch]
		updates.Queue(`
			INSERT INTO mazeq.batch_counts AS c VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (batch) DO UPDATE SET solved = c.solved + $2, unsolvable = c.unsolvable + $3,
				invalid = c.invalid + $4, failed = c.failed + $5, updated_at = now()`,
			batch, c.Solved, c.Unsolvable, c.Invalid, c.Failed)
	}
	return tx.SendBatch(ctx, &updates).Close()
}
