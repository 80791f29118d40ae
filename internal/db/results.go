package db

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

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
}

// A Layout says how an R is kept in a row.
type Layout[R any] struct {
	Columns column.Table[R]
	Prepare func(*R) error                    // checks and completes a result that is to be saved
	Scan    func(column.Table[R], [][]byte) R // makes a result from the values of some columns
	Head    func(*R) Head                     // of a prepared or a scanned result
	Merge   func(first, later *R) (R, bool)   // the row of a job with two results, and whether it differs from the first
}

// A Head is what saving needs to know of a result.
type Head struct {
	Key
	Counts tally.Counts
	Bytes  int // of its long texts
}

// A Key is a job's identity.
type Key struct {
	Batch, ID string
	Digest    job.Digest
}

// NewResults returns the results of a database.
func NewResults[R any](d *DB, layout *Layout[R]) *Results[R] { return &Results[R]{d, layout} }

// DB returns the database that the results are in.
func (t *Results[R]) DB() *DB { return t.db }

// Matching yields the results of a batch as they arrive, and ends after the
// first error. An empty id or status matches all.
func (t *Results[R]) Matching(ctx context.Context, batch, id, status string) iter.Seq2[R, error] {
	return t.where(ctx, "batch = $1 AND ($2 = '' OR id = $2) AND ($3 = '' OR status = $3)", batch, id, status)
}

// where yields the rows r of mazeq.result_rows that a clause picks.
func (t *Results[R]) where(ctx context.Context, clause string, args ...string) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		var none R
		conn, err := t.db.pool.Acquire(ctx)
		if err != nil {
			yield(none, wrap("read results", err))
			return
		}
		defer conn.Release()
		columns := t.layout.Columns
		rows := queryBinary(ctx, conn.Conn(), "SELECT "+columns.Names()+" FROM mazeq.result_rows r WHERE "+clause, args)
		defer rows.Close() //nolint:errcheck // for a caller that stops early
		for rows.NextRow() {
			if !yield(t.layout.Scan(columns, rows.Values()), nil) {
				return
			}
		}
		if _, err := rows.Close(); err != nil {
			yield(none, wrap("read results", err))
		}
	}
}

// queryBinary gives rows in binary format whatever the pool's mode. It plans
// the statement with its values, so that an id uses the index.
func queryBinary(ctx context.Context, conn *pgx.Conn, sql string, args []string) *pgconn.ResultReader {
	values := make([][]byte, len(args))
	for i, arg := range args {
		values[i] = []byte(arg)
	}
	return conn.PgConn().ExecParams(ctx, sql, values, nil, nil, []int16{pgx.BinaryFormatCode})
}
