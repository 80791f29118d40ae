// Package worker turns queued jobs into stored results:
//
//	NATS ──▶ pull ──▶ errgroup pool ──▶ group commit ──▶ ack
//
// A message is acked only after its results are committed, and a job has one
// row however often it is saved. So every job that the queue accepted ends as
// exactly one row, whatever crashes. Run any number of workers, on any hosts.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/semaphore"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/runner"
	"github.com/mazeq/mazeq/store"
)

// A Worker works one queue.
type Worker struct {
	config  Config
	name    string
	log     *slog.Logger
	metrics *metrics
	runner  *runner.Runner
	leases  leases
	pace    pace

	// room bounds the bytes of the messages between the pool and their ack.
	room     *semaphore.Weighted
	roomSize int64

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
	w := &Worker{config: config, name: newName(), runner: runner.New(config.TimeLimit, config.MemoryLimit)}
	w.log = config.Logger.With("worker", w.name, "queue", config.Queue)
	w.metrics = newMetrics(w)
	w.pace.taken = make(chan struct{}, 1)
	w.roomSize = max(config.MemoryLimit/20, int64(config.Concurrency)<<21, 8<<20)
	w.room = semaphore.NewWeighted(w.roomSize)
	return w, nil
}

// Run works until ctx ends. It then finishes what it is solving within
// Config.Grace, hands the rest back to the queue, and returns nil.
//
// It creates or upgrades the schema, streams and consumer, and waits for NATS
// and Postgres for as long as they are down. It returns an error only for
// settings that can never work. A Worker runs once.
func (w *Worker) Run(ctx context.Context) error {
	if w.started.Swap(true) {
		return errors.New("worker: Run was called twice")
	}
	disconnect, err := w.connect()
	if err != nil {
		return err
	}
	defer disconnect()
	consumer, err := w.prepare(ctx)
	if ctx.Err() != nil {
		return nil // stopped as asked, with nothing in hand
	} else if err != nil {
		return err
	}
	w.log.Info("worker started", "concurrency", w.config.Concurrency)
	w.work(ctx, consumer)
	w.log.Info("worker stopped")
	return nil
}

// work runs the stages. Each ends when the one before it has, so they stop in
// order: ctx ends the pulling, and only the end of the grace cuts the rest short.
func (w *Worker) work(ctx context.Context, consumer *queue.Consumer) {
	grace, abandon := context.WithCancel(context.WithoutCancel(ctx))
	pulled, solved := make(chan *delivery, 2*maxPull), make(chan *delivery, maxCommitMessages)

	var stages, chores sync.WaitGroup
	stages.Go(func() { defer close(pulled); w.pull(ctx, consumer, pulled) })
	stages.Go(func() { defer close(solved); w.solve(ctx, grace, pulled, solved) })
	for range w.writers() {
		stages.Go(func() { w.commit(grace, solved) })
	}
	chores.Go(func() { w.leases.renew(grace, consumer.Lease()/4) })
	chores.Go(func() { w.tidy(ctx) })

	w.ready.Store(true)
	<-ctx.Done()
	w.ready.Store(false)

	deadline := time.AfterFunc(w.config.Grace, abandon)
	stages.Wait()
	deadline.Stop()
	abandon()
	chores.Wait()
	w.leases.handBackAll()
}

func (w *Worker) connect() (disconnect func(), err error) {
	s, err := store.Open(w.config.DatabaseURL)
	if err != nil {
		return nil, err
	}
	w.results = (*db.Results[store.Result])(s)
	w.db = w.results.DB()
	w.db.RequireWrites()
	w.queue, err = queue.Connect(queue.Config{
		URL:      w.config.NATSURL,
		Options:  append([]nats.Option{nats.RetryOnFailedConnect(true)}, w.config.NATSOptions...),
		Name:     w.config.Queue,
		Replicas: w.config.Replicas,
	})
	if err != nil {
		w.db.Close()
		return nil, err
	}
	return func() { w.queue.Close(); w.db.Close() }, nil
}

// prepare waits for both servers. Nothing is pulled until there is somewhere
// to put it.
func (w *Worker) prepare(ctx context.Context) (consumer *queue.Consumer, err error) {
	err = w.persist(ctx, func() (err error) {
		consumer, err = w.queue.EnsureConsumer(ctx)
		if errors.Is(err, queue.ErrUnsafe) {
			return final{err}
		}
		if err = errors.Join(err, w.db.Migrate(ctx)); errors.Is(err, db.ErrUnusable) {
			return final{err}
		}
		return err
	})
	return consumer, err
}
