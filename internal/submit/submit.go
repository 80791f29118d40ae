// Package submit queues a source of jobs, and can wait until they are stored.
package submit

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/tally"
)

const (
	patience = time.Minute // for NATS to come back

	// How long a wait goes without progress before it says that nobody is working.
	idleAfter   = 3 * time.Second
	leasedAfter = 20 * time.Second
)

// A Submission is one pass of some jobs through the queue.
type Submission struct {
	Queue    *queue.Queue
	Database *db.DB         // if set, Run waits for the rows
	Progress func(Progress) // called often, and once at the end
	Notice   func(string)   // told, again and again, what is holding things up
}

// Progress is how far a submission has come.
type Progress struct {
	Queued    int64
	AllQueued bool
	Stored    tally.Counts
}

// Run returns when the jobs are queued or, with a Database, stored. If the
// source fails, the jobs that it gave until then are seen through first.
func (s Submission) Run(ctx context.Context, source job.Source) (Progress, error) {
	publisher := &queue.Publisher{Queue: s.Queue, Patience: patience, Stalled: func(err error) { s.Notice("waiting: " + err.Error()) }}
	receipts := &db.Collector{DB: s.Database}
	if s.Database != nil {
		rand.Read(receipts.Submission[:])
		publisher.Submission = receipts.Submission
		defer func() {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
			defer cancel()
			_ = receipts.Discard(ctx) // a later submission will
		}()
	}

	var sourceErr error
	published := make(chan error, 1)
	go func() {
		published <- publisher.Publish(ctx, func(emit func(job.Job) error) error {
			sourceErr = source(emit)
			return nil
		})
	}()

	var p Progress
	for moved, pause := time.Now(), 50*time.Millisecond; ; {
		select {
		case err := <-published:
			if p.Queued = publisher.Accepted(); err != nil {
				return p, err
			}
			p.AllQueued, pause = true, time.Millisecond
		case <-time.After(pause):
			pause = min(2*pause, 25*time.Millisecond)
		case <-ctx.Done():
			return p, context.Cause(ctx)
		}
		if p.Queued = publisher.Accepted(); s.Database != nil {
			s.collect(ctx, receipts)
			if receipts.Counts != p.Stored || p.Stored.Total() >= p.Queued {
				p.Stored, moved = receipts.Counts, time.Now()
			} else if still := time.Since(moved); still > idleAfter {
				s.checkWorkers(ctx, still)
				pause = 500 * time.Millisecond
			}
		}
		s.Progress(p)
		if p.AllQueued && (s.Database == nil || p.Stored.Total() >= p.Queued) {
			return p, sourceErr
		}
	}
}

func (s Submission) collect(ctx context.Context, receipts *db.Collector) {
	attempt, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if err := receipts.Collect(attempt); err != nil && ctx.Err() == nil {
		s.Notice("waiting: " + err.Error())
	}
}

func (s Submission) checkWorkers(ctx context.Context, still time.Duration) {
	switch depth, err := s.Queue.Depth(ctx); {
	case ctx.Err() != nil:
	case err != nil:
		s.Notice("waiting: " + err.Error())
	case depth.Waiting+depth.Leased == 0 && still > leasedAfter:
		s.Notice("the queue is empty, but some jobs have no row in this database; does a worker have another DATABASE_URL or an older mazeq, or was the stream purged?")
	case depth.Asking:
	case depth.Leased == 0:
		s.Notice(fmt.Sprintf("no worker is pulling from the queue %s; start one with: mazeq worker --queue %[1]s", depth.Name))
	case still > leasedAfter:
		s.Notice(fmt.Sprintf("no worker is pulling from the queue %s; they are busy with long jobs, or have stopped", depth.Name))
	}
}
