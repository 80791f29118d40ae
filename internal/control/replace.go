package control

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/retry"
)

// A replacement's jobs are queued and solved like any others, but workers store
// them out of sight. Once the stream has accepted them all, one transaction puts
// them in the batch's place. Until then the batch is untouched, whatever crashes.
type replacement struct {
	Control
	batch      string
	submission job.Submission

	// The source sets these.
	hasValid, hasOthers bool
	firstFault, cut     error
}

// ErrNoValidJob is the cause of a [NotReplaced] whose input was read to its end, and had only invalid jobs for the batch.
var ErrNoValidJob = errors.New("the input has no valid job")

// NotReplaced is the error of a submission that has left its batch as it was.
type NotReplaced struct {
	Batch string
	Cause error
}

func (e NotReplaced) Error() string {
	return fmt.Sprintf("%v\nbatch %q was not replaced", e.Cause, e.Batch)
}

func (e NotReplaced) Unwrap() error { return e.Cause }

func (r *replacement) record(ctx context.Context, kind db.EntryKind, at job.Stamp) error {
	return r.DB.Record(ctx, db.Entry{Kind: kind, Batch: r.batch, Submission: r.submission, Through: at})
}

// watch looks for a valid job, and for input that is cut short.
func (r *replacement) watch(source job.Source) job.Source {
	return func(emit func(job.Job) error) error {
		return source(func(j job.Job) error {
			if j.Fault != nil && j.Fault.Cut && r.cut == nil {
				r.cut = fmt.Errorf("the input cannot be read to its end: %s", j.Fault.Reason)
			}
			if j.Batch != r.batch {
				r.hasOthers = true
			} else if !r.hasValid {
				fault := faultOf(&j)
				if r.hasValid = fault == nil; !r.hasValid && r.firstFault == nil {
					r.firstFault = fmt.Errorf("%w; the first is %q: %w", ErrNoValidJob, j.ID, fault)
				}
			}
			return emit(j)
		})
	}
}

func faultOf(j *job.Job) error {
	if j.Fault != nil {
		return errors.New(j.Fault.Reason)
	}
	return j.Rules.Solver.Check(j.Maze)
}

// objection says why an input that has ended must not replace the batch, if it must not.
func (r *replacement) objection(sourceErr error) error {
	switch {
	case sourceErr != nil:
		return sourceErr
	case r.hasValid:
		return r.cut
	case r.firstFault != nil:
		return r.firstFault
	}
	return errors.New("the input has no job for the batch")
}

// swap returns how many old results it deleted. It outlasts a restart of either server.
func (r *replacement) swap(ctx context.Context) (deleted int64, err error) {
	slow := time.AfterFunc(idleAfter, func() { r.notice("waiting for Postgres to replace the old results") })
	defer slow.Stop()
	var survey queue.Survey
	var known *db.Cancels
	var failingSince time.Time
	err = retry.Do(ctx, func() (err error) {
		// A commit may have gone through although its reply was lost, so the log has the last word.
		for known, err = r.DB.Cancels(ctx, new(db.Cancels)); err == nil && !known.HasSwapped(r.batch, r.submission); {
			if survey, err = r.Queue.Survey(ctx); err == nil {
				deleted, err = r.DB.Swap(ctx, r.batch, r.submission, survey.Stamp)
			}
			if err == nil {
				known, err = r.DB.Cancels(ctx, known)
			}
		}
		if err != nil && failingSince.IsZero() {
			failingSince = time.Now()
		}
		if err != nil && (errors.Is(err, db.ErrOvertaken) || db.IsForbidden(err) || time.Since(failingSince) > patience) {
			return retry.Final(err)
		}
		return err
	}, func(err error) { r.outage(ctx, err) })
	if err == nil {
		r.tidy(ctx, survey, known)
		r.DB.Reclaim(ctx, deleted)
	}
	return deleted, err
}

// abandon throws the staged jobs away, and returns the error to end with. It is
// too late for that if the swap has been made, and the cause is then returned as it is.
func (r *replacement) abandon(ctx context.Context, began job.Stamp, cause error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	known, err := new(db.Cancels), r.record(ctx, db.Abandon, began)
	if err == nil {
		known, err = r.DB.Cancels(ctx, known)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%w\nbatch %q has either its old jobs or all the new ones, but Postgres does not say which: %w", cause, r.batch, err)
	case known.HasSwapped(r.batch, r.submission):
		return cause
	}
	survey, _ := r.Queue.Survey(ctx) // an empty one leaves the messages to the workers
	r.tidy(ctx, only(survey, func(p queue.Pile) bool { return p.Submission == r.submission }), known)
	return NotReplaced{r.batch, cause}
}

// tidy spares the workers the batch's messages that are cancelled, and the rows that were staged in vain.
func (r *replacement) tidy(ctx context.Context, survey queue.Survey, known *db.Cancels) {
	purged := map[job.Submission]bool{{}: true} // zero would select every submission
	for _, p := range survey.Piles {
		if p.Batch == r.batch && !purged[p.Submission] && known.Covers(p.Batch, p.Submission, survey.Last) {
			purged[p.Submission] = true
			_ = r.Queue.Purge(ctx, queue.Selection{Batch: r.batch, Submission: p.Submission, Through: survey.Last.Sequence})
		}
	}
	_ = r.DB.ClearStaged(ctx)
}
