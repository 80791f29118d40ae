package db

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/postgres"
)

const (
	cancelLock = 0x6d7a63616e // "mzcan"
	newCancels = "MZ001"      // raised by mazeq.check_cancels
)

// A Cancel drops the jobs of a batch that a stamp covers or, if it has no
// batch, all those of a submission.
type Cancel struct {
	Batch      string
	Submission job.Submission
	Through    job.Stamp
}

// AddCancel records a cancel. Once it returns, no worker commits a job that it covers.
func (d *DB) AddCancel(ctx context.Context, c Cancel) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	both := new(pgx.Batch) // in one round trip, so that no frozen client can keep the lock
	both.Queue("SELECT pg_advisory_xact_lock($1)", int64(cancelLock))
	both.Queue("INSERT INTO mazeq.cancels (batch, submission, sequence, unix_nano) VALUES ($1, $2, $3, $4)",
		c.Batch, [16]byte(c.Submission), c.Through.Sequence, c.Through.UnixNano)
	return wrap("record the cancel", d.pool.SendBatch(ctx, both).Close())
}

// Cancels are all the cancels at one moment. The zero value has none.
type Cancels struct {
	last        int64
	batches     map[string][]job.Stamp // more than one if the stream was made again
	submissions map[job.Submission]bool
}

// Covers reports whether a job of a batch is cancelled, given its message.
func (c *Cancels) Covers(batch string, submission job.Submission, message job.Stamp) bool {
	for _, through := range c.batches[batch] {
		if through.Covers(message) {
			return true
		}
	}
	return c.submissions[submission]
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

	now := &Cancels{batches: map[string][]job.Stamp{}, submissions: map[job.Submission]bool{}}
	var c Cancel
	rows, _ := d.pool.Query(ctx, "SELECT number, batch, submission, sequence, unix_nano FROM mazeq.cancels ORDER BY number")
	_, err = pgx.ForEachRow(rows, []any{&now.last, &c.Batch, (*[16]byte)(&c.Submission), &c.Through.Sequence, &c.Through.UnixNano}, func() error {
		if c.Batch == "" {
			now.submissions[c.Submission] = true
		} else {
			now.batches[c.Batch] = append(slices.DeleteFunc(now.batches[c.Batch], c.Through.Covers), c.Through)
		}
		return nil
	})
	if err != nil {
		return known, wrap("read the cancels", err)
	}
	return now, nil
}

// Fenced returns the same table, whose Save stores nothing unless the cancels
// are still those known. [HasNewCancels] recognises its error.
func (t *Results[R]) Fenced(known *Cancels) *Results[R] {
	fenced := *t
	fenced.known = known
	return &fenced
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
// are long dead. A cancel stays for a week more, for a worker that is frozen
// with a message in hand. The last one stays, so that no fence is disturbed.
func (d *DB) Tidy(ctx context.Context, oldest time.Time) error {
	ctx, cancel := briefly(ctx)
	defer cancel()
	all := new(pgx.Batch)
	all.Queue("DELETE FROM mazeq.cancels WHERE unix_nano < $1 AND number < (SELECT max(number) FROM mazeq.cancels)", oldest.AddDate(0, 0, -7).UnixNano())
	all.Queue("DELETE FROM mazeq.claims WHERE unix_nano < $1 AND until < now() - interval '1 minute'", oldest.UnixNano())
	all.Queue("DELETE FROM mazeq.offers WHERE unix_nano < $1", oldest.UnixNano())
	all.Queue("DELETE FROM mazeq.worker_rows WHERE seen_at < now() - interval '7 days'")
	return wrap("tidy the tables", d.pool.SendBatch(ctx, all).Close())
}
