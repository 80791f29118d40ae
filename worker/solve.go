package worker

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
)

// The pool solves the jobs in the hand.
type pool struct {
	hand       *hand
	ledger     *ledger
	sharer     sharer
	runner     *runner.Runner
	pace       *pace
	backlog    backlog
	pullUrgent func(context.Context)
	size       int
	worker     string
	log        *slog.Logger
}

// solve runs until the hand has closed and its searches have ended. It passes on
// every result that it has, even of a message that is unfinished.
func (p pool) solve(pulling, solving context.Context, solved chan<- *piece) {
	var searches errgroup.Group
	for range p.size {
		searches.Go(func() error {
			p.work(pulling, solved)
			return nil // what goes wrong with a job is in its row, and never stops the pool
		})
	}
	ctx, stop := context.WithCancel(solving)
	var reviews sync.WaitGroup
	reviews.Go(func() { every(ctx, reviewEvery, func() { p.sharer.review(ctx, solved) }) })

	_ = searches.Wait()
	stop()
	reviews.Wait()
	for _, piece := range p.hand.cutAll() {
		solved <- piece
	}
}

func (p pool) work(pulling context.Context, solved chan<- *piece) {
	for {
		if p.hand.urgent.Load() == 0 && pulling.Err() == nil {
			p.pullUrgent(pulling)
		}
		t, ok := p.hand.deal()
		if !ok {
			return
		}
		var full *piece
		if o, ok := p.run(t); ok {
			full = p.hand.finish(t, &o)
		} else {
			full = p.hand.finish(t, nil)
		}
		if full == nil {
			continue
		}
		if full.last {
			p.pace.observe(full.room, full.busy/time.Duration(p.size))
		}
		p.backlog.admit(full)
		solved <- full
	}
}

// run has no outcome for a job that another worker has, or that a stop cut short.
func (p pool) run(t task) (o outcome, ok bool) {
	o.position = t.position
	if t.cancelled(t.position, p.ledger.cancels.Load()) {
		return o, true
	}
	if t.shared.Load() && !p.sharer.claim(t) {
		return o, false
	}

	var err error
	switch j := &t.jobs[t.position]; {
	case t.lost != nil:
		o.result = job.Lost(t.lost.Batch, t.lost.ID, t.lost.Digest, t.lost.Reason)
	case t.suspect && j.Fault == nil:
		o.result, o.blamed, err = p.solveAlone(t.search, j)
	default:
		o.result, err = p.runner.Solve(t.search, j)
	}
	if err != nil {
		return outcome{position: t.position}, t.cancelled(t.position, p.ledger.cancels.Load())
	}
	o.result.Worker, o.result.SubmittedAt = p.worker, t.sentAt(t.position)
	return o, true
}
