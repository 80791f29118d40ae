package db

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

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
		w.noteResend(r, w.layout.Head(old))
		if _, differs := w.layout.Merge(old, r.result); differs {
			gaining = append(gaining, r)
		}
	}
	// The first look took no lock, so these rows may have changed since.
	removed, err := w.byKey(ctx, gaining, "DELETE FROM mazeq.result_rows r USING "+givenKeys+" WHERE "+sameKey+" RETURNING %s")
	for _, r := range gaining {
		if old := removed[r.Key]; old != nil {
			w.changes.remove(w.layout.Head(old))
			r.merge(w.layout, old, r.result)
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
	keys := make([]Key, len(rows))
	for i, r := range rows {
		keys[i] = r.Key
	}
	err := w.scanEach(ctx, w.conn, table, fmt.Sprintf(sql, table.Names()), columnsOf(keys), func(r R) bool {
		found[w.layout.Head(&r).Key] = &r
		return true
	})
	return found, err
}

func columnsOf(keys []Key) []any {
	batches, ids, digests := make([]string, len(keys)), make([]string, len(keys)), make([][16]byte, len(keys))
	for i, k := range keys {
		batches[i], ids[i], digests[i] = k.Batch, k.ID, k.Digest
	}
	return []any{batches, ids, digests}
}

// noteResend takes in that a job had a row. A message that was only delivered
// again has the time of that row, and is no repeat. Nor is a retry.
func (w *write[R]) noteResend(r row[R], stored Head) {
	if r.SentAt.UnixMicro() != stored.SentAt.UnixMicro() && stored.Counts.Failed == 0 {
		w.repeats = append(w.repeats, r.index)
	}
	if r.lastSent.UnixMicro() > stored.SentAt.UnixMicro() {
		w.resent[r.Key] = r.lastSent
		w.changes.touch(r.Batch)
	}
}

func (w *write[R]) queueResends(finish *pgx.Batch) {
	if len(w.resent) == 0 {
		return
	}
	keys := slices.SortedFunc(maps.Keys(w.resent), func(a, b Key) int { return a.compare(&b) })
	times := make([]time.Time, len(keys))
	for i, k := range keys {
		times[i] = w.resent[k]
	}
	finish.Queue(`
		INSERT INTO mazeq.resends AS s SELECT * FROM unnest($1::text[], $2::text[], $3::uuid[], $4::timestamptz[])
		ON CONFLICT (batch, id, digest) DO UPDATE SET resent_at = greatest(s.resent_at, excluded.resent_at)`,
		append(columnsOf(keys), times)...)
}
