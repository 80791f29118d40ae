package control

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
)

// Waited is a batch at the end of a wait.
type Waited struct {
	Counts  job.Counts
	Deleted bool // some of its rows were, meanwhile
}

// Wait returns once the jobs of a batch that the stream has accepted so far have
// their rows. A message leaves the stream only after that, so it watches the
// batch's subjects. Where a subject names no batch, it waits for all such messages
// of this queue. A batch with no rows at the end gives a [db.NoSuchBatch].
func (c Control) Wait(ctx context.Context, batch string) (Waited, error) {
	survey, err := c.Queue.Survey(ctx)
	if err != nil {
		return Waited{}, err
	}
	w := &wait{Control: c, batch: batch, began: survey.Stamp, cancels: new(db.Cancels), moved: time.Now()}
	if err := w.readDatabase(ctx); err != nil {
		return Waited{}, err
	}
	w.choose(survey)
	w.firstRows = w.Counts.Total()

	for pause := 5 * time.Millisecond; w.report(survey); pause = min(2*pause, 200*time.Millisecond) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return w.Waited, context.Cause(ctx)
		}
		// In this order, since a cancel is recorded before its messages go.
		now, err := c.Queue.Survey(ctx)
		if err == nil {
			err = w.readDatabase(ctx)
		}
		if err != nil {
			c.outage(ctx, err)
			continue
		}
		if w.isCancelled() {
			return w.Waited, cancelled(batch)
		}
		survey = now
	}
	if w.Counts.Total() == 0 && !w.Deleted {
		return w.Waited, db.NoSuchBatch(batch)
	}
	return w.Waited, nil
}

type wait struct {
	Control
	Waited
	batch   string
	began   job.Stamp
	cancels *db.Cancels

	submissions map[job.Submission]bool // zero for the messages of other clients
	jobs        int64                   // that were pending at first, or -1
	firstRows   int64
	moved       time.Time
}

func (w *wait) readDatabase(ctx context.Context) (err error) {
	if w.cancels, err = w.DB.Cancels(ctx, w.cancels); err != nil {
		return err
	}
	now, err := w.DB.Batch(ctx, w.batch)
	if err != nil && !errors.Is(err, db.NoSuchBatch(w.batch)) {
		return err
	}
	if now.Counts != w.Counts {
		w.moved = time.Now()
	}
	w.Waited = Waited{now.Counts, w.Deleted || now.Counts.Total() < w.Counts.Total()}
	return nil
}

func (w *wait) mayHold(p queue.Pile) bool {
	if _, dropped := w.cancels.Dropped(w.batch); p.IsSeal() && !dropped { // so it changes nothing
		return false
	}
	return p.Batch == w.batch || p.Batch == "" && p.Queue == w.Queue.Name()
}

// choose picks the submissions to wait for: those that no cancel covers yet.
func (w *wait) choose(survey queue.Survey) {
	w.submissions = make(map[job.Submission]bool)
	for _, p := range survey.Piles {
		if w.mayHold(p) && !w.cancels.Covers(w.batch, p.Submission, survey.Last) {
			w.submissions[p.Submission] = true
		}
	}
	w.jobs = -1
	if pending := PendingOf(survey, w.batch); !pending.MaybeMore {
		w.jobs = pending.Jobs
	}
}

func (w *wait) isCancelled() bool {
	for s := range w.submissions {
		if w.cancels.Covers(w.batch, s, job.Stamp{UnixNano: w.began.UnixNano}) {
			return true
		}
	}
	return false
}

// report shows the progress, and returns whether anything is left.
func (w *wait) report(survey queue.Survey) bool {
	left := slices.IndexFunc(survey.Piles, func(p queue.Pile) bool {
		return w.mayHold(p) && w.submissions[p.Submission] && p.DoneUpTo < w.began.Sequence
	})
	if left < 0 {
		return false
	}
	done := max(0, w.Counts.Total()-w.firstRows)
	if w.jobs >= 0 { // repeats add no row
		done = min(w.jobs, max(done, w.jobs-PendingOf(survey, w.batch).Jobs))
	}
	w.progress(done, w.jobs)
	for _, d := range survey.Depths {
		if d.Name == survey.Piles[left].Queue {
			w.explainStill(d, time.Since(w.moved))
		}
	}
	return true
}
