package db

import (
	"context"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mazeq/mazeq/internal/db/column"
	"github.com/mazeq/mazeq/internal/job"
)

// Matching yields the results of a batch as they arrive, and ends after the
// first error. An empty id or status matches all.
func (d *DB) Matching(ctx context.Context, batch, id, status string) iter.Seq2[job.Result, error] {
	return d.read(ctx, "(SELECT "+column.Stored.NamesWith("maze", wholeMaze+" AS maze")+" FROM mazeq.result_rows r) r"+
		" WHERE batch = $1 AND ($2 = '' OR id = $2) AND ($3 = '' OR status = $3)", batch, id, status)
}

// Versions is Matching for the results of one id, with the last to be sent
// first. It needs only a reader's rights.
func (d *DB) Versions(ctx context.Context, batch, id string) iter.Seq2[job.Result, error] {
	return d.read(ctx, picked("batch = $1 AND id = $2")+" ORDER BY rank", batch, id)
}

// Failed is Matching for the failed results in mazeq.latest.
func (d *DB) Failed(ctx context.Context, batch string) iter.Seq2[job.Result, error] {
	return d.read(ctx, picked("batch = $1 AND is_latest AND status = 'failed'"), batch)
}

// picked ranks rows without their mazes, and then fetches those that meet a condition.
func picked(condition string) string {
	return "(SELECT batch, id, digest, rank FROM mazeq.ranked_results WHERE " + condition + ") AS k (b, i, d), " +
		"LATERAL (SELECT * FROM mazeq.stored_results r WHERE " + sameKey + " LIMIT 1) r"
}

func (d *DB) read(ctx context.Context, from string, args ...any) iter.Seq2[job.Result, error] {
	return func(yield func(job.Result, error) bool) {
		err := d.upgradeIfOlder(ctx)
		if err == nil {
			err = d.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
				return scanEach(ctx, conn.Conn(), "SELECT "+column.Stored.Names()+" FROM "+from, args, func(r job.Result) bool { return yield(r, nil) })
			})
		}
		if err != nil {
			var none job.Result
			yield(none, wrap("read results", err))
		}
	}
}

// scanEach runs a statement that returns the stored columns, and calls
// each with every row until that returns false. The statement is planned with
// its values, so that an id uses the index.
func scanEach(ctx context.Context, conn *pgx.Conn, sql string, args []any, each func(job.Result) bool) error {
	binary := pgx.QueryResultFormats{pgx.BinaryFormatCode}
	rows, _ := conn.Query(ctx, sql, append([]any{binary}, args...)...)
	defer rows.Close()
	for rows.Next() {
		if !each(column.Stored.Scan(rows.RawValues())) {
			return nil
		}
	}
	return rows.Err()
}
