package db

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/postgres"
)

// A row is a result on its way into the table.
type row[R any] struct {
	Head
	result *R
}

func (t *Results[R]) newRow(result *R) row[R] { return row[R]{t.layout.Head(result), result} }

func (a *Key) compare(b *Key) int {
	if c := cmp.Or(strings.Compare(a.Batch, b.Batch), strings.Compare(a.ID, b.ID)); c != 0 {
		return c
	}
	return bytes.Compare(a.Digest[:], b.Digest[:])
}

// Save stores results in one transaction, and is safe to repeat. It reports for
// each whether it was a repeat, which added no row.
func (t *Results[R]) Save(ctx context.Context, results []R) (repeats []bool, err error) {
	if len(results) == 0 {
		return nil, nil
	}
	results = slices.Clone(results)
	all := make([]row[R], len(results))
	for i := range results {
		if err := t.layout.Prepare(&results[i]); err != nil {
			return nil, err
		}
		all[i] = t.newRow(&results[i])
	}
	// Writers that take their keys in one order cannot deadlock on them.
	slices.SortStableFunc(all, func(a, b row[R]) int { return a.compare(&b.Key) })
	rows := all[:1]
	for _, r := range all[1:] {
		if last := &rows[len(rows)-1]; last.Key != r.Key {
			rows = append(rows, r)
		} else if merged, differs := t.layout.Merge(last.result, r.result); differs {
			*last = t.newRow(&merged)
		}
	}
	return make([]bool, len(results)), t.persist(ctx, rows)
}

func (t *Results[R]) persist(ctx context.Context, rows []row[R]) error {
	// Nearly every job is new, so the first try does not look for old rows.
	for merge := false; ; merge = true {
		switch err := t.write(ctx, rows, merge); postgres.Code(err) {
		case postgres.UniqueViolation, postgres.Deadlock:
		case postgres.LockTimeout:
			if err := t.db.evictStalledWriters(ctx); err != nil {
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
func (d *DB) evictStalledWriters(ctx context.Context) error {
	_, err := d.pool.Exec(ctx, `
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
func (t *Results[R]) write(ctx context.Context, rows []row[R], merge bool) (err error) {
	pooled, err := t.db.pool.Acquire(ctx)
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

	begin, changes := beginWrite, changes{}
	if merge {
		if _, err := conn.Exec(ctx, begin); err != nil {
			return err
		}
		if rows, err = t.mergeWithStored(ctx, conn, rows, changes); err != nil {
			return err
		}
		begin = ""
	}
	if err := t.copyRows(ctx, conn, begin, rows); err != nil {
		return err
	}
	for _, r := range rows {
		changes.add(r.Head)
	}
	// The counts go last: every writer of a batch needs the same row.
	finish := changes.updates()
	finish.Queue("COMMIT")
	return conn.SendBatch(ctx, finish).Close()
}
