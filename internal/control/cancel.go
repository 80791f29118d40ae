package control

import (
	"context"
	"slices"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
)

// Cancel drops the jobs of a batch that the stream has accepted so far, in every
// queue, and returns about how many there were.
//
// It is the record in Postgres that cancels them: workers obey it for every
// message, also one in hand or one that names its batch only in its body. The
// purge spares them the rest.
func (c Control) Cancel(ctx context.Context, batch string) (Pending, error) {
	survey, err := c.Queue.Survey(ctx)
	if err != nil || survey.Stamp.Sequence == 0 { // nothing was ever queued
		return Pending{}, err
	}
	if err := c.DB.AddCancel(ctx, db.Cancel{Batch: batch, Through: survey.Stamp}); err != nil {
		return Pending{}, err
	}
	pending := PendingOf(survey, batch)
	if pending.Jobs == 0 {
		return pending, nil
	}
	return pending, c.Queue.Purge(ctx, queue.Selection{Batch: batch, Through: survey.Stamp.Sequence})
}

// CancelSubmission drops the jobs of one submission, and no others of their batches.
func (c Control) CancelSubmission(ctx context.Context, s job.Submission) error {
	if err := c.DB.AddCancel(ctx, db.Cancel{Submission: s}); err != nil {
		return err
	}
	return c.Queue.Purge(ctx, queue.Selection{Submission: s})
}

// Clear removes any message that is left of a submission whose jobs all have
// their rows, such as one that was sent twice. It returns what else is queued.
func (c Control) Clear(ctx context.Context, s job.Submission) (queue.Survey, error) {
	survey, err := c.Queue.Survey(ctx)
	before := len(survey.Piles)
	survey.Piles = slices.DeleteFunc(survey.Piles, func(p queue.Pile) bool { return p.Submission == s })
	if len(survey.Piles) < before {
		err = c.Queue.Purge(ctx, queue.Selection{Submission: s})
	}
	return survey, err
}
