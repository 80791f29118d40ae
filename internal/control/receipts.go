package control

import (
	"context"
	"sync"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

const cancelsEvery = 250 * time.Millisecond

// receipts follows the messages of a submission until each is stored, or one is cancelled.
type receipts struct {
	Control
	collector db.Collector
	began     job.Stamp // before the first message
	cancels   *db.Cancels
	checkedAt time.Time

	mu       sync.Mutex
	expected map[int32]expected
}

type expected struct {
	sequence uint64
	batches  map[string]struct{}
}

func (c Control) newReceipts(name job.Submission, began job.Stamp) *receipts {
	return &receipts{
		Control: c, collector: db.Collector{DB: c.DB, Submission: name}, began: began,
		cancels: new(db.Cancels), checkedAt: time.Now(), expected: make(map[int32]expected),
	}
}

func (r *receipts) expect(message int32, sequence uint64, jobs []job.Job) {
	e := expected{sequence, make(map[string]struct{})}
	for i := range jobs {
		e.batches[jobs[i].Batch] = struct{}{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expected[message] = e
}

// collect returns the counts so far. Its only error is [ErrCancelled].
func (r *receipts) collect(ctx context.Context) (job.Counts, error) {
	due := time.Since(r.checkedAt) > cancelsEvery
	if due { // first, so that what was stored before a cancel has its receipt
		var err error
		r.cancels, err = r.DB.Cancels(ctx, r.cancels)
		r.checkedAt = time.Now()
		r.outage(ctx, err)
	}
	err := r.collector.Collect(ctx)
	r.outage(ctx, err)
	if due && err == nil {
		return r.collector.Counts, r.checkCancels()
	}
	return r.collector.Counts, nil
}

func (r *receipts) checkCancels() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for message, e := range r.expected {
		if r.collector.Has(message) {
			delete(r.expected, message)
			continue
		}
		for batch := range e.batches {
			if r.cancels.Covers(batch, r.collector.Submission, job.Stamp{Sequence: e.sequence, UnixNano: r.began.UnixNano}) {
				return cancelled(batch)
			}
		}
	}
	return nil
}

func (r *receipts) discard(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_ = r.collector.Discard(ctx) // a later submission will
}
