package db

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/db/column"
	"github.com/mazeq/mazeq/internal/job"
)

const (
	givenKeys = "unnest($1::text[], $2::text[], $3::uuid[]) AS k (b, i, d)"
	sameKey   = "(r.batch, r.id, r.digest) = (k.b, k.i, k.d)"
)

// mergeWithStored finds the jobs that have a row already, and returns the rows
// that are left to insert. A row that gains something is taken out of the
// table, and goes back in among those.
func (w *write) mergeWithStored(ctx context.Context, rows []row) (fresh []row, err error) {
	// LIMIT keeps this one probe per key, whatever the statistics say. The maze is most
	// of a row, and the same for one key, so a stand-in only tells that it is there.
	stored, err := w.byKey(ctx, rows, "SELECT "+column.Stored.NamesWith("maze", "CASE WHEN "+wholeMaze+" IS NOT NULL THEN '?' END")+
		" FROM "+givenKeys+", LATERAL (SELECT * FROM mazeq.result_rows r WHERE "+sameKey+" LIMIT 1) r")
	if err != nil {
		return nil, err
	}
	var gaining []row
	for _, r := range rows {
		old := stored[r.Key]
		if old == nil {
			fresh = append(fresh, r)
			continue
		}
		// A message that was only delivered again has the time of its row, and is no repeat. Nor is a retry.
		was := headOf(old)
		if r.SentAt.UnixMicro() != was.SentAt.UnixMicro() && was.Counts.Failed == 0 {
			w.repeats = append(w.repeats, r.index)
		}
		_, gains := combine(old, r.result)
		later := r.lastSent.UnixMicro() >= was.SentAt.UnixMicro()
		if !later {
			r.lastSent, r.MetaIsFree = was.SentAt, false
		}
		if gains {
			gaining = append(gaining, r)
		}
		if gains || r.lastSent.UnixMicro() > was.SentAt.UnixMicro() {
			w.resent = append(w.resent, r)
			w.changes.touch(r.Batch)
		}
	}
	// A job's row in mazeq.resends is the lock on it. The first look took none, so its row may have changed since.
	locks := new(pgx.Batch)
	if queueResends(locks, w.resent); locks.Len() > 0 {
		if err := w.conn.SendBatch(ctx, locks).Close(); err != nil {
			return nil, err
		}
	}
	// Thousands of rows may have one large maze, so it is read back only for those that come without.
	lacking := keysOf(slices.DeleteFunc(slices.Clone(gaining), func(r row) bool { return r.result.Maze != "" }))[2]
	removed, err := w.byKey(ctx, gaining, "DELETE FROM mazeq.result_rows r USING "+givenKeys+" WHERE "+sameKey+
		" RETURNING "+column.Stored.NamesWith("maze", "CASE WHEN r.digest = ANY($4::uuid[]) THEN "+wholeMaze+" END"), lacking)
	for _, r := range gaining {
		if old := removed[r.Key]; old != nil {
			w.changes.remove(headOf(old))
			r.merge(old, r.result)
			r.replaces = true
		}
		fresh = append(fresh, r)
	}
	return fresh, err
}

// byKey runs a statement on the keys of some rows.
func (w *write) byKey(ctx context.Context, rows []row, sql string, more ...any) (map[Key]*job.Result, error) {
	found := make(map[Key]*job.Result)
	if len(rows) == 0 {
		return found, nil
	}
	err := scanEach(ctx, w.conn, sql, append(keysOf(rows), more...), func(r job.Result) bool {
		found[headOf(&r).Key] = &r
		return true
	})
	return found, err
}

// keysOf returns the arguments for givenKeys.
func keysOf(rows []row) []any {
	batches, ids, digests := make([]string, len(rows)), make([]string, len(rows)), make([][16]byte, len(rows))
	for i := range rows {
		batches[i], ids[i], digests[i] = rows[i].Batch, rows[i].ID, rows[i].Digest
	}
	return []any{batches, ids, digests}
}
