package store

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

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
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Or(compareKeys(a, b), b.worth()-a.worth()) })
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
	SET LOCAL lock_timeout = '2s';`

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

// write takes two round trips, unless it merges. Each one waits its turn for a
// CPU that is busy solving, so BEGIN goes with the rows and COMMIT with the counts.
func (s *Store) write(ctx context.Context, rows []row, merge bool) (err error) {
	pooled, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer pooled.Release() // closes a connection that is still in a transaction
	conn := pooled.Conn()
	defer func() {
		if err != nil {
			_, _ = conn.Exec(ctx, "ROLLBACK")
		}
	}()

	begin, changes := beginWrite, tally{}
	if merge {
		if _, err := conn.Exec(ctx, begin); err != nil {
			return err
		}
		if rows, err = mergeWithStored(ctx, conn, rows, changes); err != nil {
			return err
		}
		begin = ""
	}
	if err := copyRows(ctx, conn, begin, rows); err != nil {
		return err
	}
	for _, r := range rows {
		changes.add(r.Batch, r.Status, 1)
	}
	// The counts go last: every writer of a batch needs the same row.
	finish := changes.updates()
	finish.Queue("COMMIT")
	return conn.SendBatch(ctx, finish).Close()
}
