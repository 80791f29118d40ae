package control

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/retry"
)

const patience = time.Minute // for NATS to come back

// Options say how to submit.
type Options struct {
	Urgent  bool
	Wait    bool       // until every job has its row
	Own     *queue.Own // of a worker in this process, if there is one
	Replace string     // a batch that is to hold only this input
	Retry   bool       // the jobs are no input, and so make up for no cancel
}

// Sent is how far a submission came.
type Sent struct {
	Queued    int64
	AllQueued bool
	Stored    job.Counts
	Deleted   int64 // the old results of a batch that was replaced
}

// Submit returns when the jobs are queued or, with Wait, stored. If the source
// fails, the jobs that it gave until then are seen through first, but for those
// that were to replace a batch: see [NotReplaced].
func (c Control) Submit(ctx context.Context, source job.Source, o Options) (sent Sent, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &submission{Control: c, options: o, name: job.NewSubmission()}
	if o.Own != nil {
		s.name = o.Own.Submission
	}
	var began job.Stamp
	if o.Wait || o.Replace != "" {
		if began, err = c.Queue.Stamp(ctx); err != nil {
			return sent, err
		}
	}
	if o.Wait {
		s.receipts = c.newReceipts(s.name, began)
		defer s.receipts.discard(ctx)
	}
	if o.Replace != "" {
		s.replacement = &replacement{Control: c, batch: o.Replace, submission: s.name}
		if err := s.replacement.record(ctx, db.Stage, began); err != nil {
			return sent, err
		}
		source = s.replacement.watch(source)
	}

	s.publisher = s.newPublisher()
	published := make(chan error, 1)
	go func() { published <- s.publish(ctx, numbered(source)) }()
	sent, err = s.follow(ctx, published)
	if sent.AllQueued {
		sent.Deleted, err = s.deleted, cmp.Or(err, s.inputErr)
	}
	if sent.AllQueued && s.inputErr == nil {
		return sent, err
	}
	if o.Replace != "" {
		stop()
		err = s.replacement.abandon(ctx, began, err)
	}
	if o.Wait && !o.Retry {
		s.markCut(ctx, began)
	}
	return sent, err
}

// markCut keeps the gates from passing a batch even if none of the input gets a row. The
// command fails anyway, and has its own error to tell.
func (s *submission) markCut(ctx context.Context, began job.Stamp) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	var entries []db.Entry
	for _, batch := range s.publisher.Whole().Batches {
		if batch != s.options.Replace {
			entries = append(entries, db.Entry{Kind: db.Drop, Batch: batch, Through: began})
		}
	}
	if entries != nil {
		_ = s.DB.Record(ctx, entries...)
	}
}

type submission struct {
	Control
	options     Options
	name        job.Submission
	queued      atomic.Int64
	publisher   *queue.Publisher
	receipts    *receipts    // with Wait
	replacement *replacement // with Replace

	// These are set once all is queued.
	inputErr error
	deleted  int64
}

type sourceError struct{ error }

// publish queues the jobs, and then does what is due for an input that was accepted whole.
func (s *submission) publish(ctx context.Context, source job.Source) (err error) {
	p := s.publisher
	err = p.Publish(ctx, func(emit func(job.Job) error) error {
		if err := source(emit); err != nil {
			return sourceError{err}
		}
		return nil
	})
	if failed, ok := errors.AsType[sourceError](err); ok {
		s.inputErr, err = failed.error, nil
	} else if err != nil {
		return err
	}
	whole := s.inputErr == nil && !s.options.Retry

	if r := s.replacement; r != nil {
		if s.inputErr = r.objection(s.inputErr); s.inputErr == nil {
			s.deleted, err = r.swap(ctx)
		} else if !r.hasOthers { // so there is nothing to wait for
			err = s.inputErr
		}
	}
	if err != nil || !whole || p.Seal {
		return err
	}
	return retry.Do(ctx, func() error { return s.noteWhole(ctx, p.Whole()) }, func(err error) { s.outage(ctx, err) })
}

func (s *submission) noteWhole(ctx context.Context, whole job.Whole) error {
	if s.inputErr != nil { // it has replaced nothing
		whole.Batches = slices.DeleteFunc(whole.Batches, func(batch string) bool { return batch == s.options.Replace })
	}
	now, err := s.Queue.Stamp(ctx)
	if err != nil {
		return err
	}
	known, err := s.DB.Cancels(ctx, new(db.Cancels))
	if err == nil {
		err = s.DB.NoteInputs(ctx, known, db.WholeInputs(s.name, whole, now))
	}
	if db.IsForbidden(err) || errors.Is(err, db.ErrUnusable) {
		return retry.Final(err)
	}
	return err
}

func (s *submission) newPublisher() *queue.Publisher {
	return &queue.Publisher{
		Queue: s.Queue, Submission: s.name, Urgent: s.options.Urgent, Receipts: s.options.Wait, Own: s.options.Own, Patience: patience,
		Seal:    !s.options.Wait && s.options.Replace == "" && !s.options.Retry, // the first two have the database at hand
		Stalled: func(err error) { s.notice("waiting: " + err.Error()) },
		Accepted: func(message int32, sequence uint64, jobs []job.Job) {
			if s.options.Wait {
				s.receipts.expect(message, sequence, jobs)
			}
			s.queued.Add(int64(len(jobs)))
		},
	}
}
