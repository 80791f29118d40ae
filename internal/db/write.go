package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// A write is one transaction that saves some rows.
type write struct {
	known   *Cancels // or nil
	conn    *pgx.Conn
	changes changes
	resent  []row // whose sending is later than their row, or may be
	repeats []int // by row.index
}

const beginWrite = `BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL application_name = 'mazeq save';
	SET LOCAL lock_timeout = '2s';`

// run takes two round trips, unless it merges. Each one waits its turn for a
// CPU that is busy solving, so BEGIN goes with the rows and COMMIT with the counts.
func (w *write) run(ctx context.Context, rows []row, merge bool) (err error) {
	if err := checkEncoding(w.conn); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_, _ = w.conn.Exec(ctx, "ROLLBACK") // else the pool closes the connection
		}
	}()

	var locks lockSet
	for i := range rows {
		if i == 0 || rows[i].Batch != rows[i-1].Batch {
			locks.add(rows[i].Batch)
		}
	}
	begin := beginWrite + locks.take("pg_advisory_xact_lock_shared")
	if merge {
		if _, err := w.conn.Exec(ctx, begin); err != nil {
			return err
		}
		if rows, err = w.mergeWithStored(ctx, rows); err != nil {
			return err
		}
		begin = ""
	}
	shared := sharedAmong(rows)
	if err := copyRows(ctx, w.conn, begin, rows, shared); err != nil {
		return err
	}
	finish := new(pgx.Batch)
	var repeated []row
	for i := range rows {
		r := &rows[i]
		w.changes.add(r.Head)
		if r.wasSentAgain && !r.replaces {
			repeated = append(repeated, *r)
		}
	}
	shared.queue(finish)
	queueResends(finish, repeated)
	queueMeta(finish, append(w.resent, repeated...))
	queueBriefs(finish, rows)
	w.changes.queue(finish) // last, since every writer of a batch needs the same row
	w.known.queueCheck(finish)
	finish.Queue("COMMIT")
	return w.conn.SendBatch(ctx, finish).Close()
}

// evictStalledWriters ends the transactions of workers that froze or dropped
// off the network in mid-write. Their locks would stop the workers that took
// over their jobs, and before Postgres 17 no timeout ends a stalled COPY.
// Sessions belong to the role that logged in, whatever role they have set.
func (d *DB) evictStalledWriters(ctx context.Context) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	_, err := d.pool.Exec(ctx, `SET LOCAL ROLE NONE;
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = session_user AND application_name = 'mazeq save'
		  AND wait_event = 'ClientRead' AND state_change < now() - interval '5s'`)
	return wrap("end stalled writes", err)
}
