package worker

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/retry"
	"github.com/mazeq/mazeq/internal/version"
)

const (
	// giveUpAfter is how long Postgres may fail before the messages go to other workers.
	giveUpAfter = 10 * time.Second

	// lastWords is the time for each write that follows the grace.
	lastWords = time.Second
)

// A shift is a stretch of work with both servers in reach. It lasts until the
// worker stops, or gives up on saving. The worker then holds no message, and
// pulls none until it can write again.
type shift struct {
	*Worker
	hand    *hand
	intake  *intake
	source  queue.Source
	claims  db.Claims
	cancels atomic.Pointer[db.Cancels]

	// A stop ends these in order. Giving up ends them all at once.
	pulling, solving, saving context.Context
	endSolving               context.CancelFunc
	endSaving                context.CancelCauseFunc
}

// beginShift waits for both servers. Nothing is pulled until there is somewhere to put it.
func beginShift(ctx context.Context, w *Worker) (*shift, error) {
	s := &shift{Worker: w, hand: newHand()}
	s.intake = newIntake(s)
	s.cancels.Store(new(db.Cancels))
	err := w.troubles.persist(ctx, func() (err error) {
		if s.source == nil {
			s.source, err = w.queue.Open(ctx, s.intake.receive)
		}
		if !errors.Is(err, queue.ErrUnsafe) {
			err = errors.Join(err, s.prepareDatabase(ctx, err == nil))
		}
		if errors.Is(err, queue.ErrUnsafe) || errors.Is(err, db.ErrUnusable) {
			return retry.Final(err)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// A dead worker's claims must lapse before its messages come again.
	s.claims = db.Claims{DB: w.db, Worker: w.name, Life: s.source.Lease() * 3 / 4}

	s.saving, s.endSaving = context.WithCancelCause(context.WithoutCancel(ctx))
	s.solving, s.endSolving = context.WithCancel(s.saving)
	pulling, endPulling := context.WithCancel(ctx)
	context.AfterFunc(s.saving, endPulling)
	s.pulling = pulling
	return s, nil
}

// prepareDatabase lists the worker only once it has a queue to work.
func (s *shift) prepareDatabase(ctx context.Context, hasQueue bool) (err error) {
	defer func() {
		if err != nil {
			s.db.Reconnect()
		}
	}()
	if err := s.db.Migrate(ctx); err != nil || !hasQueue {
		return err
	}
	if err := s.readCancels(ctx); err != nil {
		return err
	}
	return s.db.AddWorker(ctx, db.Worker{
		Name: s.name, Queue: s.config.Queue, Version: version.Get(), Concurrency: s.config.Concurrency, Jobs: s.metrics.total.Load(),
	})
}

// readCancels also stops the searches that new cancels cover.
func (s *shift) readCancels(ctx context.Context) error {
	known := s.cancels.Load()
	now, err := s.db.Cancels(ctx, known)
	if now != known && s.cancels.CompareAndSwap(known, now) {
		s.hand.stopSearches(now)
	}
	return err
}

// insist repeats a call to Postgres until it succeeds or its error is final. If
// that takes too long, it gives the shift up, which ends ctx.
func (s *shift) insist(ctx context.Context, call func() error) error {
	start := time.Now()
	return s.troubles.persist(ctx, func() error {
		err := call()
		switch {
		case db.RefusedData(err), db.HasNewCancels(err):
			return retry.Final(err)
		case err != nil && ctx.Err() == nil && time.Since(start) >= giveUpAfter:
			s.endSaving(cannotSave{err})
		}
		return err
	})
}

type cannotSave struct{ error }

// allowGrace waits for the stages, and cuts them short once the grace has passed.
func (s *shift) allowGrace(wait func()) {
	defer s.endSaving(nil)
	defer time.AfterFunc(s.config.Grace, s.endSolving).Stop()
	defer time.AfterFunc(s.config.Grace+lastWords, func() { s.endSaving(nil) }).Stop()
	wait()
}

// end hands back whatever is unfinished. The writes are a courtesy: claims
// lapse, and so does the worker's place on the list.
func (s *shift) end() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.saving), lastWords)
	defer cancel()
	if failure, gaveUp := errors.AsType[cannotSave](context.Cause(s.saving)); gaveUp {
		s.log.Warn("cannot save, so its messages go to other workers", "error", failure.error)
		s.db.Reconnect()
	}
	for _, d := range s.hand.all() {
		if d.shared.Load() && s.claims.Release(ctx, d.Stamp) == nil {
			_, _ = s.claims.Offer(ctx, d.Stamp, len(d.jobs))
		}
		s.hand.handBack(d, 0)
	}
	_ = s.db.RemoveWorker(ctx, s.name)
}
