package db

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// ErrOvertaken is the error of a replacement that a cancel or a later one has ended.
var ErrOvertaken = errors.New("it was cancelled meanwhile, or replaced by a command that began later")

// Swap puts the staged rows of a submission in the place of a batch, and returns
// how many old ones there were. From then on its other jobs are stored in the batch,
// and all else that was queued for that by a stamp is cancelled. It is one transaction.
func (d *DB) Swap(ctx context.Context, batch string, submission job.Submission, through job.Stamp) (deleted int64, err error) {
	staged := stagedName(submission)
	var old job.Counts
	err = d.alone(ctx, []string{batch, staged}, func(tx pgx.Tx) error {
		if old, err = deleteRows(ctx, tx, batch); err != nil {
			return err
		}
		move := new(pgx.Batch)
		for _, table := range []string{"result_rows", "resends", "mazes", "briefs", "batch_counts"} {
			move.Queue("UPDATE mazeq."+table+" SET batch = $1 WHERE batch = $2", batch, staged)
		}
		move.Queue(lockCancels, int64(cancelLock)) // last, since every commit waits for it
		if err := tx.SendBatch(ctx, move).Close(); err != nil {
			return err
		}
		known, err := readCancels(ctx, tx)
		if err != nil {
			return err
		} else if !known.isStaged(batch, submission) {
			return ErrOvertaken
		}
		record := new(pgx.Batch)
		Entry{Kind: swap, Batch: batch, Submission: submission, Through: through}.queue(record)
		return tx.SendBatch(ctx, record).Close()
	})
	if err != nil {
		return 0, wrap("replace the batch", err)
	}
	return old.Total(), nil
}

// HasSwapped reports whether a submission has taken a batch's place, if only for a time.
func (c *Cancels) HasSwapped(batch string, submission job.Submission) bool {
	r := c.replacement(batch, submission)
	return r != nil && r.swapped
}

// ClearStaged deletes the rows of replacements that will never be finished.
func (d *DB) ClearStaged(ctx context.Context) error {
	look, cancel := briefly(ctx)
	defer cancel()
	// In this order, since a replacement is in the log before it has a row.
	rows, _ := d.pool.Query(look, "SELECT batch FROM mazeq.batch_counts WHERE batch > $1 AND batch < $1 || 'g'", stagedPrefix)
	names, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(names) == 0 {
		return wrap("look for staged rows", err)
	}
	known, err := readCancels(look, d.pool)
	if err != nil {
		return wrap("read the cancels", err)
	}
	for _, live := range known.stagedBefore(math.MaxInt64, job.Stamp{}) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == stagedName(live.Submission) })
	}
	for _, name := range names {
		if _, err := d.Delete(ctx, name); err != nil {
			return err
		}
	}
	return nil
}
