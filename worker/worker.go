// Package worker turns queued jobs into stored results:
//
//	NATS ──▶ pull ──▶ hand ──▶ errgroup pool ──▶ group commit ──▶ ack
//
// A message is acked only after its results are committed, and a job has one
// row however often it is saved. So every job that the queue accepted ends as
// exactly one row, whatever crashes, unless its user cancels it. Run any number
// of workers, on any hosts.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/retry"
	"github.com/mazeq/mazeq/internal/runner"
	"github.com/mazeq/mazeq/store"
)

// A Worker works one queue.
type Worker struct {
	config   Config
	name     string
	log      *slog.Logger
	troubles *troubles
	metrics  *metrics
	runner   *runner.Runner
	link     *retry.Link // to Postgres

	// Run sets these, and then ready, before the handler may read them.
	queue   *queue.Queue
	db      *db.DB
	results *db.Results[store.Result]

	started, ready atomic.Bool
}

// New checks the config and returns a Worker. It does not connect.
func New(config Config) (*Worker, error) {
	config, err := config.withDefaults()
	if err != nil {
		return nil, err
	}
	w := &Worker{config: config, name: newName(), link: retry.NewLink(giveUpAfter, retry.Fastest)}
	w.runner = runner.New(config.TimeLimit, config.MemoryLimit)
	w.log = config.Logger.With("worker", w.name, "queue", config.Queue)
	w.troubles = &troubles{log: w.log}
	w.metrics = newMetrics(w)
	return w, nil
}

// Run works until ctx ends. It then finishes what it is solving within
// Config.Grace, hands the rest back to the queue, and returns nil.
//
// It creates or upgrades the schema, streams and consumers, and waits for NATS
// and Postgres for as long as they are down. It returns an error only for
// settings that can never work, such as a schema from a later release. A Worker
// runs once.
func (w *Worker) Run(ctx context.Context) error {
	if w.started.Swap(true) {
		return errors.New("worker: Run was called twice")
	}
	if err := w.connect(); err != nil {
		return err
	}
	defer w.db.Close()
	defer w.queue.Close()

	for news := "worker started"; ctx.Err() == nil; news = "pulling again" {
		s, err := beginShift(ctx, w)
		if ctx.Err() != nil && err != nil {
			break // stopped as asked, with nothing in hand
		} else if err != nil {
			return err
		}
		w.log.Info(news, "concurrency", w.config.Concurrency)
		w.work(s)
	}
	w.log.Info("worker stopped")
	return nil
}

// work runs the stages of a shift. Each ends when the one before it has.
func (w *Worker) work(s *shift) {
	solved := make(chan *piece, maxCommitPieces)

	var stages, chores sync.WaitGroup
	stages.Go(func() { defer s.hand.close(); s.intake.pull(s.pulling) })
	stages.Go(func() { defer close(solved); pool{s}.solve(solved) })
	for range writers(s) {
		stages.Go(func() { writer{s}.commit(s.saving, solved) })
	}
	chores.Go(func() { keeper{s}.renewLeases(s.saving) })
	chores.Go(func() { keeper{s}.followCancels(s.saving) })
	chores.Go(func() { keeper{s}.stayListed(s.saving) })
	chores.Go(func() { keeper{s}.tidy(s.pulling) })

	w.ready.Store(true)
	<-s.pulling.Done()
	w.ready.Store(false)

	s.allowGrace(stages.Wait)
	chores.Wait()
	s.end()
}

func (w *Worker) connect() error {
	s, err := store.Open(w.config.DatabaseURL)
	if err != nil {
		return err
	}
	w.results = (*db.Results[store.Result])(s)
	w.db = w.results.DB()
	w.db.RequireWrites()
	w.queue, err = queue.Connect(queue.Config{
		URL:      w.config.NATSURL,
		Options:  append([]nats.Option{nats.RetryOnFailedConnect(true)}, w.config.NATSOptions...),
		Domain:   w.config.JetStreamDomain,
		Name:     w.config.Queue,
		Replicas: w.config.Replicas,
	})
	if err != nil {
		w.db.Close()
	}
	return err
}
