package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

const (
	givenKeys = "unnest($1::text[], $2::text[], $3::uuid[]) AS k (b, i, d)"
	sameKey   = "(r.batch, r.id, r.digest) = (k.b, k.i, k.d)"
)

// mergeWithStored finds the jobs that have a row already, and returns the rows
// that are left to insert. A row that gains something is taken out of the
// table, and goes back in among those.
func (w *write[R]) mergeWithStored(ctx context.Context, rows []row[R]) (fresh []row[R], err error) {
	// LIMIT keeps this one probe per key, whatever the statistics say.
	stored, err := w.byKey(ctx, rows, "SELECT %s FROM "+givenKeys+", LATERAL (SELECT * FROM mazeq.result_rows r WHERE "+sameKey+" LIMIT 1) r")
	if err != nil {
		return nil, err
	}
	var gaining []row[R]
	for _, r := range rows {
		old := stored[r.Key]
		if old == nil {
			fresh = append(fresh, r)
			continue
		}
		// A message that was only delivered again has the time of its row, and is no repeat. Nor is a retry.
		was := w.layout.Head(old)
		if r.SentAt.UnixMicro() != was.SentAt.UnixMicro() && was.Counts.Failed == 0 {
			w.repeats = append(w.repeats, r.index)
		}
		_, gains := w.layout.Merge(old, r.result)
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
	removed, err := w.byKey(ctx, gaining, "DELETE FROM mazeq.result_rows r USING "+givenKeys+" WHERE "+sameKey+" RETURNING %s")
	for _, r := range gaining {
		if old := removed[r.Key]; old != nil {
			w.changes.remove(w.layout.Head(old))
			r.merge(w.layout, old, r.result)
			r.replaces = true
		}
		fresh = append(fresh, r)
	}
	return fresh, err
}

// byKey runs a statement on the keys of some rows. It gives all columns for %s
// but the maze, which is most of a row, and the same for one key.
func (w *write[R]) byKey(ctx context.Context, rows []row[R], sql string) (map[Key]*R, error) {
	found, table := make(map[Key]*R), w.layout.Table.Without("maze")
	if len(rows) == 0 {
		return found, nil
	}
	err := w.scanEach(ctx, w.conn, table, fmt.Sprintf(sql, table.Names()), keysOf(rows), func(r R) bool {
		found[w.layout.Head(&r).Key] = &r
		return true
	})
	return found, err
}

// keysOf returns the arguments for givenKeys.
func keysOf[R any](rows []row[R]) []any {
	batches, ids, digests := make([]string, len(rows)), make([]string, len(rows)), make([][16]byte, len(rows))
	for i := range rows {
		batches[i], ids[i], digests[i] = rows[i].Batch, rows[i].ID, rows[i].Digest
	}
	return []any{batches, ids, digests}
}
