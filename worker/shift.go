package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
)

// lastWords is the time for each write that follows the grace.
const lastWords = time.Second

// A shift is a stretch of work with both servers in reach. It lasts until the
// worker stops, or gives up on saving. The worker then holds no message, and
// pulls none until it can write again.
type shift struct {
	hand   *hand
	ledger *ledger
	intake *intake
	pool   pool
	writer writer
	keeper keeper

	// A stop ends these in order. Giving up ends them all at once.
	pulling, solving, saving context.Context
	endSolving               context.CancelFunc
	endSaving                context.CancelCauseFunc
}

// beginShift waits for both servers, and gives each role what it uses.
func (w *Worker) beginShift(ctx context.Context) (*shift, error) {
	s := &shift{hand: newHand()}
	s.saving, s.endSaving = context.WithCancelCause(context.WithoutCancel(ctx))
	s.solving, s.endSolving = context.WithCancel(s.saving)
	pulling, endPulling := context.WithCancel(ctx)
	context.AfterFunc(s.saving, endPulling)
	s.pulling = pulling

	s.ledger = &ledger{db: w.db, troubles: w.troubles, onCancels: s.hand.stopSearches, giveUp: s.endSaving}
	s.ledger.cancels.Store(new(db.Cancels))
	s.intake = &intake{hand: s.hand, ledger: s.ledger, troubles: w.troubles, redeliveries: w.metrics.redeliveries, pace: new(pace)}
	s.intake.makeRooms(max(w.config.MemoryLimit/20, int64(w.config.Concurrency)<<21, 8<<20))

	source, err := w.awaitServers(ctx, s.ledger, func(m *queue.Message) { s.intake.receive(s.solving, m) })
	if err != nil {
		s.endSaving(nil)
		return nil, err
	}
	// A dead worker's claims must lapse before its messages come again.
	s.ledger.claims = db.Claims{DB: w.db, Worker: w.name, Life: source.Lease() * 3 / 4}
	s.intake.source = source

	sharer, backlog := sharer{hand: s.hand, ledger: s.ledger}, newBacklog()
	s.pool = pool{
		hand: s.hand, ledger: s.ledger, sharer: sharer, backlog: backlog, runner: w.runner, pace: s.intake.pace,
		pullUrgent: source.PullUrgent, size: w.config.Concurrency, worker: w.name, log: w.log,
	}
	s.writer = writer{hand: s.hand, ledger: s.ledger, sharer: sharer, backlog: backlog, link: w.link, committed: w.metrics.committed}
	s.keeper = keeper{
		hand: s.hand, ledger: s.ledger, queue: w.queue, lease: source.Lease(),
		worker: w.name, jobsDone: w.metrics.total.Load, troubles: w.troubles,
	}
	return s, nil
}

// run starts the roles, and returns once they have ended. Each stage ends when
// the one before it has, or is cut short once the grace has passed.
func (s *shift) run(grace time.Duration) {
	solved := make(chan *piece, maxCommitPieces)

	var stages, chores sync.WaitGroup
	stages.Go(func() { defer s.hand.close(); s.intake.pull(s.pulling) })
	stages.Go(func() { defer close(solved); s.pool.solve(s.pulling, s.solving, solved) })
	// One commit can be copying while another waits for the disk. They leave a connection for the small calls.
	for range max(1, min(s.pool.size, 4, s.ledger.db.Connections()-1)) {
		stages.Go(func() { s.writer.commit(s.saving, solved) })
	}
	chores.Go(func() { s.keeper.renewLeases(s.saving) })
	chores.Go(func() { s.keeper.followCancels(s.saving) })
	chores.Go(func() { s.keeper.stayListed(s.saving) })
	chores.Go(func() { s.keeper.tidy(s.pulling) })

	<-s.pulling.Done()
	defer time.AfterFunc(grace, s.endSolving).Stop()
	defer time.AfterFunc(grace+lastWords, func() { s.endSaving(nil) }).Stop()
	stages.Wait()
	s.endSaving(nil)
	chores.Wait()
}

// end hands back whatever is unfinished. The writes are a courtesy: claims
// lapse, and so does the worker's place on the list.
func (s *shift) end(log *slog.Logger) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.saving), lastWords)
	defer cancel()
	claims := s.ledger.claims
	if failure, gaveUp := errors.AsType[cannotSave](context.Cause(s.saving)); gaveUp {
		log.Warn("cannot save, so its messages go to other workers", "error", failure.error)
		s.ledger.db.Reconnect()
	}
	for _, d := range s.hand.all() {
		if d.shared.Load() && claims.Release(ctx, d.Stamp) == nil {
			_, _ = claims.Offer(ctx, d.Stamp, len(d.jobs))
		}
		s.hand.handBack(d, 0)
	}
	_ = s.ledger.db.RemoveWorker(ctx, claims.Worker)
}
