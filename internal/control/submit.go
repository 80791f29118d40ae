package control

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/tally"
)

const patience = time.Minute // for NATS to come back

// Options say how to submit.
type Options struct {
	Urgent bool
	Wait   bool       // until every job has its row
	Own    *queue.Own // of a worker in this process, if there is one
}

// Sent is how far a submission came.
type Sent struct {
	Queued    int64
	AllQueued bool
	Stored    tally.Counts
}

// Submit returns when the jobs are queued or, with Wait, stored. If the source
// fails, the jobs that it gave until then are seen through first.
func (c Control) Submit(ctx context.Context, source job.Source, o Options) (Sent, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &submission{Control: c, options: o, name: job.NewSubmission()}
	if o.Own != nil {
		s.name = o.Own.Submission
	}
	if o.Wait {
		var err error
		if s.receipts, err = c.newReceipts(ctx, s.name); err != nil {
			return Sent{}, err
		}
		defer s.receipts.discard(ctx)
	}

	var sourceErr error
	published := make(chan error, 1)
	go func() {
		published <- s.publisher().Publish(ctx, func(emit func(job.Job) error) error {
			sourceErr = numbered(source)(emit)
			return nil
		})
	}()
	sent, err := s.follow(ctx, published)
	if err != nil {
		return sent, err
	}
	return sent, sourceErr
}

type submission struct {
	Control
	options  Options
	name     job.Submission
	queued   atomic.Int64
	receipts *receipts // with Wait
}

func (s *submission) publisher() *queue.Publisher {
	return &queue.Publisher{
		Queue: s.Queue, Submission: s.name, Urgent: s.options.Urgent, Receipts: s.options.Wait, Own: s.options.Own, Patience: patience,
		Stalled: func(err error) { s.notice("waiting: " + err.Error()) },
		Accepted: func(message int32, sequence uint64, jobs []job.Job) {
			if s.options.Wait {
				s.receipts.expect(message, sequence, jobs)
			}
			s.queued.Add(int64(len(jobs)))
		},
	}
}

// follow reports progress until the jobs are queued or stored.
func (s *submission) follow(ctx context.Context, published <-chan error) (sent Sent, err error) {
	for moved, pause := time.Now(), 50*time.Millisecond; ; {
		select {
		case err = <-published:
			sent.AllQueued, pause = err == nil, time.Millisecond
		case <-time.After(pause):
			pause = min(2*pause, 25*time.Millisecond)
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
		sent.Queued = s.queued.Load()
		if err != nil || !s.options.Wait && sent.AllQueued {
			return sent, err
		} else if !s.options.Wait {
			s.progress(sent.Queued, -1)
			continue
		}

		stored, err := s.receipts.collect(ctx)
		if stored != sent.Stored || stored.Total() >= sent.Queued {
			sent.Stored, moved = stored, time.Now()
		}
		if err != nil || sent.AllQueued && stored.Total() >= sent.Queued {
			return sent, err
		}
		s.report(sent)
		if still := time.Since(moved); still > idleAfter {
			s.explain(ctx, still)
			pause = 250 * time.Millisecond
		}
	}
}

func (s *submission) report(sent Sent) {
	if sent.AllQueued {
		s.progress(sent.Stored.Total(), sent.Queued)
	} else {
		s.progress(sent.Stored.Total(), -1)
	}
}

func (s *submission) explain(ctx context.Context, still time.Duration) {
	if s.options.Own != nil {
		s.notice("waiting for searches that take long; --time-limit bounds each")
		return
	}
	survey, err := s.Queue.Survey(ctx)
	if err != nil {
		s.outage(ctx, err)
		return
	}
	s.explainStill(survey.Depths[0], still)
}
