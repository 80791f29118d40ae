package db

import (
	"context"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mazeq/mazeq/internal/column"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/tally"
)

// Results is the table of results. Their type R is public, so it belongs to the
// package store, which hands it down as a Layout. A *store.Store converts to a
// *Results[store.Result].
type Results[R any] struct {
	db     *DB
	layout *Layout[R]
	known  *Cancels // set by Fenced
}

// A Layout says how an R is kept in a row.
type Layout[R any] struct {
	Table    column.Table[R]
	Identify func(*R)                          // fills in the digest
	Scan     func(column.Table[R], [][]byte) R // makes a result from the values of some columns
	Head     func(*R) Head                     // of a result that has its digest
	Merge    func(first, later *R) (R, bool)   // the row of a job with two results, and whether it differs from the first
}

// A Head is what saving needs to know of a result.
type Head struct {
	Key
	Brief
	Counts tally.Counts
	SentAt time.Time
	Bytes  int // of its long texts

	Meta       string
	MetaIsFree bool // it is no part of the digest, so that of the last sending holds
}

// A Key is a job's identity.
type Key struct {
	Batch, ID string
	Digest    job.Digest
}

// NewResults returns the results of a database.
func NewResults[R any](d *DB, layout *Layout[R]) *Results[R] {
	return &Results[R]{db: d, layout: layout}
}

// DB returns the database that the results are in.
func (t *Results[R]) DB() *DB { return t.db }

// Matching yields the results of a batch as they arrive, and ends after the
// first error. An empty id or status matches all.
func (t *Results[R]) Matching(ctx context.Context, batch, id, status string) iter.Seq2[R, error] {
	return t.read(ctx, "mazeq.result_rows WHERE batch = $1 AND ($2 = '' OR id = $2) AND ($3 = '' OR status = $3)", batch, id, status)
}

// Versions is Matching for the results of one id, with the last to be sent
// first. It needs only a reader's rights.
func (t *Results[R]) Versions(ctx context.Context, batch, id string) iter.Seq2[R, error] {
	return t.read(ctx, picked("batch = $1 AND id = $2")+" ORDER BY rank", batch, id)
}

// Failed is Matching for the failed results in mazeq.latest.
func (t *Results[R]) Failed(ctx context.Context, batch string) iter.Seq2[R, error] {
	return t.read(ctx, picked("batch = $1 AND is_latest AND status = 'failed'"), batch)
}

// picked ranks rows without their mazes, and then fetches those that meet a condition.
func picked(condition string) string {
	return "(SELECT batch, id, digest, rank FROM mazeq.ranked_results WHERE " + condition + ") AS k (b, i, d), " +
		"LATERAL (SELECT * FROM mazeq.stored_results r WHERE " + sameKey + " LIMIT 1) r"
}

func (t *Results[R]) read(ctx context.Context, from string, args ...any) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		err := t.db.upgradeIfOlder(ctx)
		if err == nil {
			err = t.db.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
				return t.scanEach(ctx, conn.Conn(), t.layout.Table, "SELECT "+t.layout.Table.Names()+" FROM "+from, args, func(r R) bool { return yield(r, nil) })
			})
		}
		if err != nil {
			var none R
			yield(none, wrap("read results", err))
		}
	}
}

// scanEach runs a statement that returns the columns of a table, and calls
// each with every row until that returns false. The statement is planned with
// its values, so that an id uses the index.
func (t *Results[R]) scanEach(ctx context.Context, conn *pgx.Conn, table column.Table[R], sql string, args []any, each func(R) bool) error {
	binary := pgx.QueryResultFormats{pgx.BinaryFormatCode}
	rows, _ := conn.Query(ctx, sql, append([]any{binary}, args...)...)
	defer rows.Close()
	for rows.Next() {
		if !each(t.layout.Scan(table, rows.RawValues())) {
			return nil
		}
	}
	return rows.Err()
}
