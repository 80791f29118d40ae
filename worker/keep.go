package worker

import (
	"context"
	"time"

	"github.com/mazeq/mazeq/internal/queue"
)

const (
	cancelsEvery = 500 * time.Millisecond
	listEvery    = time.Second     // while there is news
	listAtLeast  = 5 * time.Second // the view drops a worker after four times this
	rateSpan     = 30 * time.Second
)

// A keeper does the chores beside the stages.
type keeper struct {
	hand     *hand
	ledger   *ledger
	queue    *queue.Queue
	lease    time.Duration
	worker   string
	jobsDone func() int64
	troubles *troubles
}

func every(ctx context.Context, period time.Duration, chore func()) {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			chore()
		case <-ctx.Done():
			return
		}
	}
}

// renewLeases keeps every message in hand. A worker that dies or freezes stops
// renewing them, and they go to another.
func (k keeper) renewLeases(ctx context.Context) {
	every(ctx, k.lease/4, func() {
		for _, d := range k.hand.all() {
			d.Extend()
		}
	})
}

// followCancels spares searches. It is the commit that makes sure of a cancel.
func (k keeper) followCancels(ctx context.Context) {
	every(ctx, cancelsEvery, func() { _ = k.ledger.readCancels(ctx) }) // stayListed reports an outage
}

// stayListed keeps the worker's row of mazeq.workers fresh. Being a write, it also
// finds out for an idle worker that its host has become read-only.
func (k keeper) stayListed(ctx context.Context) {
	listed, listedAt := k.jobsDone(), time.Now()
	meter := rateMeter{from: listedAt, fromJobs: listed}
	every(ctx, listEvery, func() {
		jobs := k.jobsDone()
		rate := meter.read(jobs, len(k.hand.all()) > 0)
		if jobs == listed && time.Since(listedAt) < listAtLeast {
			return
		}
		listed, listedAt = jobs, time.Now()
		if err := k.ledger.db.UpdateWorker(ctx, k.worker, jobs, rate); err != nil && ctx.Err() == nil {
			k.troubles.warn("cannot write to Postgres", err)
			k.ledger.db.Reconnect()
		}
	})
}

// A rateMeter gives the jobs per second since the worker was last idle, over at
// most about rateSpan.
type rateMeter struct {
	from     time.Time
	fromJobs int64
	rate     float64
}

func (m *rateMeter) read(jobs int64, busy bool) float64 {
	span, done := time.Since(m.from), jobs-m.fromJobs
	if done > 0 || !busy {
		m.rate = float64(done) / span.Seconds()
	}
	if !busy || done > 0 && span > rateSpan {
		m.from, m.fromJobs = time.Now(), jobs
	}
	return m.rate
}

// tidy clears what crashes leave behind, at the start and then every minute.
func (k keeper) tidy(ctx context.Context) {
	tidy := func() {
		oldest, err := k.queue.Tidy(ctx)
		if err == nil {
			err = k.ledger.db.Tidy(ctx, oldest)
		}
		if err != nil && ctx.Err() == nil {
			k.troubles.warn("will tidy up later", err)
		}
	}
	tidy()
	every(ctx, time.Minute, tidy)
}
