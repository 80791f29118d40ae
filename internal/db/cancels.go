package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/db/postgres"
	"github.com/mazeq/mazeq/internal/job"
)

const (
	cancelLock = 0x6d7a63616e // "mzcan"
	newCancels = "MZ001"      // raised by mazeq.check_cancels
)

// An Entry is a row of mazeq.cancels, the log of all that decides where a queued
// job's row goes. Every commit of a worker has allowed for every entry before it.
type Entry struct {
	Kind       EntryKind
	Batch      string
	Submission job.Submission
	Through    job.Stamp // also when it was made
	Jobs       int64
}

// An EntryKind says what an Entry does.
type EntryKind string

// The kinds of entry.
const (
	// Cancel drops the jobs of a batch that a stamp covers or, with no batch, all those of a submission.
	Cancel EntryKind = "cancel"

	// Drop notes that a batch lost about so many jobs. It stands until a Mend with its stamp, or a swap.
	Drop EntryKind = "drop"
	Mend EntryKind = "mend"

	// Stage sets aside the rows of a batch that one submission brings. They then
	// take the batch's place with a swap, or are thrown away with Abandon.
	Stage   EntryKind = "stage"
	Abandon EntryKind = "abandon"
	swap    EntryKind = "swap"
)

const entryColumns = "kind, batch, submission, sequence, unix_nano, jobs"

// Record adds entries to the log. Once it returns, no worker commits against them.
func (d *DB) Record(ctx context.Context, entries ...Entry) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	all := new(pgx.Batch) // in one round trip, so that no frozen client can keep the lock
	all.Queue(lockCancels, int64(cancelLock))
	for _, e := range entries {
		e.queue(all)
	}
	return wrap("record the cancel", d.pool.SendBatch(ctx, all).Close())
}

const lockCancels = "SELECT pg_advisory_xact_lock($1)"

func (e Entry) queue(statements *pgx.Batch) {
	statements.Queue("INSERT INTO mazeq.cancels ("+entryColumns+") VALUES ($1, $2, $3, $4, $5, $6)",
		string(e.Kind), e.Batch, [16]byte(e.Submission), e.Through.Sequence, e.Through.UnixNano, e.Jobs)
}

// Cancels returns the cancels as they are now, which is known itself if they have not changed.
func (d *DB) Cancels(ctx context.Context, known *Cancels) (*Cancels, error) {
	ctx, cancel := briefly(ctx)
	defer cancel()
	var number int64
	err := d.pool.QueryRow(ctx, "SELECT coalesce(max(number), 0) FROM mazeq.cancels").Scan(&number)
	if err != nil || number == known.last {
		return known, wrap("read the cancels", err)
	}
	now, err := readCancels(ctx, d.pool)
	if err != nil {
		return known, wrap("read the cancels", err)
	}
	return now, nil
}

func readCancels(ctx context.Context, q querier) (*Cancels, error) {
	c := &Cancels{
		batches: map[string][]job.Stamp{}, submissions: map[job.Submission]bool{},
		replacing: map[string][]*replacement{}, drops: map[string]drop{},
	}
	var e Entry
	rows, _ := q.Query(ctx, "SELECT number, "+entryColumns+" FROM mazeq.cancels ORDER BY number")
	_, err := pgx.ForEachRow(rows, []any{&c.last, &e.Kind, &e.Batch, (*[16]byte)(&e.Submission), &e.Through.Sequence, &e.Through.UnixNano, &e.Jobs}, func() error {
		c.apply(e)
		return nil
	})
	return c, err
}

// queueCheck does nothing if c is nil.
func (c *Cancels) queueCheck(finish *pgx.Batch) {
	if c != nil {
		finish.Queue("SELECT mazeq.check_cancels($1, $2)", int64(cancelLock), c.last)
	}
}

// HasNewCancels reports whether a save was refused for cancels that it had not allowed for.
func HasNewCancels(err error) bool { return postgres.Code(err) == newCancels }

// Tidy forgets what concerns only messages from before a time, and workers that
// are long dead. An entry stays for a week more, for a worker that is frozen
// with a message in hand, and a replacement has that long to be finished. A drop
// stays while it stands, and the last entry so that no fence is disturbed.
func (d *DB) Tidy(ctx context.Context, oldest time.Time) error {
	expired := oldest.AddDate(0, 0, -7).UnixNano()
	known, err := d.Cancels(ctx, new(Cancels))
	if err != nil {
		return err
	}
	if stale := known.stagedBefore(expired, job.Stamp{UnixNano: oldest.UnixNano()}); stale != nil {
		if err := d.Record(ctx, stale...); err != nil {
			return err
		}
	}
	if err := d.ClearStaged(ctx); err != nil {
		return err
	}
	standing := []int64{}
	for _, lost := range known.drops {
		standing = append(standing, lost.number)
	}

	ctx, cancel := briefly(ctx)
	defer cancel()
	all := new(pgx.Batch)
	all.Queue(`DELETE FROM mazeq.cancels WHERE unix_nano < $1 AND number < $2
		AND NOT (number = ANY($3) AND batch COLLATE "C" IN (SELECT batch FROM mazeq.batch_counts))`, expired, known.last, standing)
	all.Queue(tidyInputs, expired)
	all.Queue("DELETE FROM mazeq.claims WHERE unix_nano < $1 AND until < now() - interval '1 minute'", oldest.UnixNano())
	all.Queue("DELETE FROM mazeq.offers WHERE unix_nano < $1", oldest.UnixNano())
	all.Queue("DELETE FROM mazeq.worker_rows WHERE seen_at < now() - interval '7 days'")
	return wrap("tidy the tables", d.pool.SendBatch(ctx, all).Close())
}
