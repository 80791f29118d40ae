// Package worker turns queued jobs into stored results:
//
//	NATS ──▶ pull ──▶ hand ──▶ errgroup pool ──▶ group commit ──▶ ack
//
// A message is acked only after its results are committed, and a job has one
// row however often it is saved. So every job that the queue accepted ends as
// exactly one row, whatever crashes, unless its user cancels it. Run any number
// of workers, on any hosts.
//
// # The life of a message
//
//	arrived ──▶ reading ──▶ ready ──▶ started ──▶ released
//
// It has arrived once it is in the hand, where the keeper renews its lease. The
// intake reads it when there is room for its bytes, and it is then ready. It is
// started when the pool takes its first job. If it proves slow, the sharer offers
// its other jobs to idle workers. The writer commits its results and acks it,
// which releases it.
//
// It may be released from any state without an ack, and then comes again: on a
// stop, when Postgres stays down, or when another worker is idle. One whose jobs
// are all cancelled is acked as soon as it is read.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/retry"
	"github.com/mazeq/mazeq/internal/version"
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

	// Run sets these, and then pulling, before the handler may read them.
	queue *queue.Queue
	db    *db.DB

	started atomic.Bool
	pulling atomic.Pointer[context.Context] // of the latest shift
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
		s, err := w.beginShift(ctx)
		if ctx.Err() != nil && err != nil {
			break // stopped as asked, with nothing in hand
		} else if err != nil {
			return err
		}
		w.log.Info(news, "concurrency", w.config.Concurrency)
		w.pulling.Store(&s.pulling)
		s.run(w.config.Grace)
		s.end(w.log)
		if cause := context.Cause(s.saving); errors.Is(cause, db.ErrUnusable) {
			return cause
		}
	}
	w.log.Info("worker stopped")
	return nil
}

// awaitServers opens the queue. Nothing is pulled until there is somewhere to put it.
func (w *Worker) awaitServers(ctx context.Context, l *ledger, receive func(*queue.Message)) (source queue.Source, err error) {
	err = w.troubles.persist(ctx, func() (err error) {
		if source == nil {
			source, err = w.queue.Open(ctx, receive)
		}
		if !errors.Is(err, queue.ErrUnsafe) {
			err = errors.Join(err, w.prepareDatabase(ctx, l, err == nil))
		}
		if errors.Is(err, queue.ErrUnsafe) || errors.Is(err, db.ErrUnusable) {
			return retry.Final(err)
		}
		return err
	})
	return source, err
}

// prepareDatabase lists the worker only once it has a queue to work.
func (w *Worker) prepareDatabase(ctx context.Context, l *ledger, hasQueue bool) (err error) {
	defer func() {
		if err != nil {
			w.db.Reconnect()
		}
	}()
	if err := w.db.Migrate(ctx); err != nil || !hasQueue {
		return err
	}
	if err := l.readCancels(ctx); err != nil {
		return err
	}
	return w.db.AddWorker(ctx, db.Worker{
		Name: w.name, Queue: w.config.Queue, Version: version.Get(), Concurrency: w.config.Concurrency, Jobs: w.metrics.total.Load(),
	})
}

func (w *Worker) connect() (err error) {
	if w.db, err = db.Open(w.config.DatabaseURL); err != nil {
		return err
	}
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
