package control

import (
	"context"
	"time"

	"github.com/mazeq/mazeq/internal/db"
)

// DeleteOlderThan removes each batch that was last updated more than some time
// ago, unless it has jobs queued. It tells done of each old batch.
func (c Control) DeleteOlderThan(ctx context.Context, age time.Duration, done func(b db.Batch, deleted bool)) error {
	if c.Queue == nil {
		return ErrNoQueue
	}
	old, err := c.DB.OlderThan(ctx, age)
	if err != nil || len(old) == 0 {
		return err
	}
	survey, err := c.Queue.Survey(ctx)
	if err != nil {
		return err
	}
	queued, err := c.queuedIn(ctx, survey, "")
	if err != nil {
		return err
	}
	var rows int64
	for _, b := range old {
		// Deleting the others took time. A job that has left the stream by now has updated its batch.
		if survey, err = c.Queue.Survey(ctx); err != nil {
			return err
		}
		if queued[b.Name]+PendingOf(survey, b.Name).Jobs > 0 {
			done(b, false)
			continue
		}
		deleted, err := c.DB.DeleteUnlessUpdated(ctx, b)
		if err != nil {
			return err
		} else if deleted {
			rows += b.Counts.Total()
			done(b, true)
		}
	}
	c.DB.Reclaim(ctx, rows)
	return nil
}
