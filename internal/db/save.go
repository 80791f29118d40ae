package db

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mazeq/mazeq/internal/db/postgres"
	"github.com/mazeq/mazeq/internal/job"
)

// Save stores results in one transaction, and is safe to repeat. It fills in
// their digests, and reports for each whether it repeated a job that had a row.
func (d *DB) Save(ctx context.Context, results []job.Result) (repeats []bool, err error) {
	return d.SaveFenced(ctx, nil, results)
}

// SaveFenced is Save that stores nothing unless the cancels are still those
// known. [HasNewCancels] recognises its error.
func (d *DB) SaveFenced(ctx context.Context, known *Cancels, results []job.Result) (repeats []bool, err error) {
	if len(results) == 0 {
		return nil, nil
	}
	if err := d.upgradeIfOlder(ctx); err != nil {
		return nil, err
	}
	rows := rowsOf(results)
	w, err := d.writeUntilSettled(ctx, known, rows)
	if err != nil {
		return nil, wrap("save results", err)
	}
	repeats = slices.Repeat([]bool{true}, len(results))
	for _, r := range rows {
		repeats[r.index] = false
	}
	for _, i := range w.repeats {
		repeats[i] = true
	}
	return repeats, nil
}

// A row is a job on its way into the table.
type row struct {
	Head
	result   *job.Result
	index    int       // of its first result among those being saved
	lastSent time.Time // of any of them
	lastMeta string    // that came then

	wasSentAgain bool
	replaces     bool // a stored row
}

func (r *row) merge(first, later *job.Result) {
	merged, _ := combine(first, later)
	r.Head, r.result = headOf(&merged), &merged
}

// rowsOf gives each job one row. Writers that take their keys in one order
// cannot deadlock on them.
func rowsOf(results []job.Result) []row {
	keys, order := make([]Key, len(results)), make([]int, len(results))
	for i := range results {
		r := &results[i]
		r.Identify()
		keys[i], order[i] = Key{r.Batch, r.ID, r.Digest}, i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(keys[a].compare(&keys[b]), a-b) })

	rows := make([]row, 0, len(results))
	for _, i := range order {
		r := &results[i]
		if len(rows) == 0 || rows[len(rows)-1].Key != keys[i] {
			rows = append(rows, row{Head: headOf(r), result: r, index: i, lastSent: r.SubmittedAt, lastMeta: r.Meta})
			continue
		}
		last := &rows[len(rows)-1]
		last.merge(last.result, r)
		last.wasSentAgain = true
		if !r.SubmittedAt.Before(last.lastSent) {
			last.lastSent, last.lastMeta = r.SubmittedAt, r.Meta
		}
	}
	return rows
}

func (k *Key) compare(other *Key) int {
	if c := cmp.Or(strings.Compare(k.Batch, other.Batch), strings.Compare(k.ID, other.ID)); c != 0 {
		return c
	}
	return bytes.Compare(k.Digest[:], other.Digest[:])
}

// writeUntilSettled tries again for as long as other writers are in the way.
// Nearly every job is new, so the first try does not look for old rows.
func (d *DB) writeUntilSettled(ctx context.Context, known *Cancels, rows []row) (*write, error) {
	for merge := false; ; merge = true {
		w := &write{known: known, changes: changes{}}
		err := d.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
			w.conn = conn.Conn()
			return w.run(ctx, rows, merge)
		})
		switch postgres.Code(err) {
		case postgres.UniqueViolation, postgres.Deadlock:
		case postgres.LockTimeout:
			if err := d.evictStalledWriters(ctx); err != nil {
				return nil, err
			}
		default:
			return w, err
		}
	}
}
