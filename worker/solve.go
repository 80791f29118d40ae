package worker

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/result"
)

// The pool solves the jobs in the hand.
type pool struct{ *shift }

// solve runs until the hand has closed and its searches have ended. It passes on
// every result that it has, even of a message that is unfinished.
func (p pool) solve(solved chan<- *piece) {
	var searches errgroup.Group
	for range p.config.Concurrency {
		searches.Go(func() error {
			p.work(solved)
			return nil // what goes wrong with a job is in its row, and never stops the pool
		})
	}
	ctx, stop := context.WithCancel(p.solving)
	var reviews sync.WaitGroup
	reviews.Go(func() { every(ctx, reviewEvery, func() { sharer(p).review(ctx, solved) }) })

	_ = searches.Wait()
	stop()
	reviews.Wait()
	for _, piece := range p.hand.cutAll() {
		solved <- piece
	}
}

func (p pool) work(solved chan<- *piece) {
	for {
		if p.hand.urgent.Load() == 0 && p.pulling.Err() == nil {
			p.source.PullUrgent(p.pulling)
		}
		t, ok := p.hand.deal()
		if !ok {
			return
		}
		var last *piece
		if o, ok := p.run(t); ok {
			last = p.hand.finish(t, &o)
		} else {
			last = p.hand.finish(t, nil)
		}
		if last != nil {
			p.intake.pace.observe(last.room, last.busy/time.Duration(p.config.Concurrency))
			solved <- last
		}
	}
}

// run has no outcome for a job that another worker has, or that a stop cut short.
func (p pool) run(t task) (o outcome, ok bool) {
	o.position = t.position
	if t.cancelled(t.position, p.cancels.Load()) {
		return o, true
	}
	if t.shared.Load() && !sharer(p).claim(t) {
		return o, false
	}

	var err error
	switch j := &t.jobs[t.position]; {
	case t.lost != nil:
		o.result = result.Lost(t.lost.Batch, t.lost.ID, t.lost.Digest, t.lost.Reason)
	case t.suspect && j.Fault == nil:
		o.result, o.blamed, err = p.solveAlone(t.search, j)
	default:
		o.result, err = p.runner.Solve(t.search, j)
	}
	if err != nil {
		return outcome{position: t.position}, t.cancelled(t.position, p.cancels.Load())
	}
	o.result.Worker, o.result.SubmittedAt = p.name, t.sentAt(t.position)
	return o, true
}
