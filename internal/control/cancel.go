package control

import (
	"context"
	"slices"
	"time"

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
	mayHold := func(p queue.Pile) bool { return p.Batch == batch || p.Batch == "" }
	if err := c.cancel(ctx, only(survey, mayHold), db.Entry{Batch: batch}); err != nil {
		return Pending{}, err
	}
	defer c.DB.ClearStaged(ctx) //nolint:errcheck // or else a worker will
	pending := PendingOf(survey, batch)
	if !slices.ContainsFunc(survey.Piles, func(p queue.Pile) bool { return p.Batch == batch }) {
		return pending, nil
	}
	return pending, c.Queue.Purge(ctx, queue.Selection{Batch: batch, Through: survey.Stamp.Sequence})
}

// CancelSubmission drops the jobs of one submission, and no others of their batches.
func (c Control) CancelSubmission(ctx context.Context, s job.Submission) error {
	survey, err := c.Queue.Survey(ctx)
	if err != nil {
		return err
	}
	if err := c.cancel(ctx, only(survey, func(p queue.Pile) bool { return p.Submission == s }), db.Entry{Submission: s}); err != nil {
		return err
	}
	return c.Queue.Purge(ctx, queue.Selection{Submission: s})
}

// peekTime is how long a cancel looks for its batch in other clients' messages,
// before it takes it to be there.
const peekTime = time.Second

// cancel records a cancel of some piles, along with the batches that it takes jobs from.
func (c Control) cancel(ctx context.Context, survey queue.Survey, e db.Entry) error {
	known, err := c.DB.Cancels(ctx, new(db.Cancels))
	if err != nil {
		return err
	}
	survey = only(survey, func(p queue.Pile) bool {
		return !known.Covers(p.Batch, p.Submission, survey.Last) && known.Destination(p.Batch, p.Submission) == p.Batch
	})
	look, stop := ctx, func() {}
	if e.Batch != "" {
		look, stop = context.WithTimeout(ctx, peekTime)
	}
	defer stop()
	lost, err := c.queuedIn(look, survey, e.Batch)
	if err != nil && e.Batch == "" {
		return err
	} else if err != nil {
		lost[e.Batch] = 0 // some, perhaps
	}

	e.Kind, e.Through = db.Cancel, survey.Stamp
	entries := []db.Entry{e}
	for batch, jobs := range lost {
		if batch == e.Batch {
			jobs = PendingOf(survey, batch).Jobs // a peek stops at the first, and so counts none
		}
		if e.Batch == "" || batch == e.Batch {
			entries = append(entries, db.Entry{Kind: db.Drop, Batch: batch, Through: survey.Stamp, Jobs: jobs})
		}
	}
	return c.DB.Record(ctx, entries...)
}

// Clear removes any message that is left of a submission whose jobs all have
// their rows, such as one that was sent twice. It returns what else is queued.
func (c Control) Clear(ctx context.Context, s job.Submission) (queue.Survey, error) {
	survey, err := c.Queue.Survey(ctx)
	others := only(survey, func(p queue.Pile) bool { return p.Submission != s })
	if len(others.Piles) < len(survey.Piles) {
		err = c.Queue.Purge(ctx, queue.Selection{Submission: s})
	}
	return others, err
}
