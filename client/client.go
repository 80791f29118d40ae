// Package client submits mazes to mazeq's workers, waits for them, and cancels
// them. It runs the same code as the commands, so every job that the queue
// accepted ends as exactly one row, unless its user cancels it.
//
// Read the results with the package store, or with SQL.
package client

import (
	"cmp"
	"context"
	"iter"
	"log/slog"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/store"
)

// Config sets up a Client. The zero value works with servers on this host.
type Config struct {
	// NATSURL is one server, or several with commas between.
	// Default: nats://127.0.0.1:4222.
	NATSURL string

	// NATSOptions add credentials and TLS settings. Default: none.
	NATSOptions []nats.Option

	// JetStreamDomain is where the streams are, as seen from a leaf node.
	// Default: on the servers of NATSURL.
	JetStreamDomain string

	// DatabaseURL names the Postgres database, which only Wait and Cancel use.
	// Default: the PG* variables.
	DatabaseURL string

	// Queue is the queue to submit to. Default: "default".
	Queue string

	// Logger is told what is holding a call up. Default: slog.Default().
	Logger *slog.Logger
}

// ErrCancelled is what Wait's error wraps if the batch is cancelled meanwhile.
var ErrCancelled = control.ErrCancelled

// A Client is safe for concurrent use.
type Client struct {
	control control.Control
}

// New connects to NATS, and from then on reconnects by itself.
func New(config Config) (*Client, error) {
	database, err := db.Open(config.DatabaseURL)
	if err != nil {
		return nil, err
	}
	q, err := queue.Connect(queue.Config{
		URL: cmp.Or(config.NATSURL, nats.DefaultURL), Options: config.NATSOptions,
		Domain: config.JetStreamDomain, Name: cmp.Or(config.Queue, queue.DefaultQueue),
	})
	if err != nil {
		database.Close()
		return nil, err
	}
	log := cmp.Or(config.Logger, slog.Default())
	return &Client{control.Control{Queue: q, DB: database, Notice: control.Seldom(func(text string) { log.Warn(text) })}}, nil
}

// Close disconnects from both servers.
func (c *Client) Close() {
	c.control.Queue.Close()
	c.control.DB.Close()
}

// SubmitOptions change how jobs are queued. The zero value is the usual way.
type SubmitOptions struct {
	// Urgent has the jobs started before all others of their queue.
	Urgent bool
}

// Submit queues jobs in a batch, and returns how many the queue has accepted.
// It ranges over jobs on another goroutine, and holds only a few megabytes of
// them at a time. It waits while the queue is full, and for a minute if NATS is away.
//
// A job that two calls send gets one row, so after an error, submit them all again.
// Identical answers within one call are samples, and get a row each.
func (c *Client) Submit(ctx context.Context, batch string, jobs iter.Seq[Job], opts SubmitOptions) (accepted int64, err error) {
	if err := control.CheckBatch(batch); err != nil {
		return 0, err
	}
	if err := c.control.Queue.EnsureStreams(ctx); err != nil {
		return 0, err
	}
	sent, err := c.control.Submit(ctx, source(batch, jobs), control.Options{Urgent: opts.Urgent})
	return sent.Queued, err
}

// Wait returns once the jobs of a batch that the queue has accepted so far have
// their rows, whoever sent them, and gives the counts of the whole batch, by the newest
// version of each id. It outlasts outages of either server. A batch with no jobs
// and no rows is an error.
func (c *Client) Wait(ctx context.Context, batch string) (store.Counts, error) {
	if err := c.prepare(ctx, batch); err != nil {
		return store.Counts{}, err
	}
	waited, err := c.control.Wait(ctx, batch)
	n := waited.Counts
	if err == nil && n.Total() > 0 {
		var latest db.Summary
		latest, err = c.control.DB.Summarize(ctx, batch)
		n = latest.Counts
	}
	return store.Counts{Solved: n.Solved, Unsolvable: n.Unsolvable, Invalid: n.Invalid, Failed: n.Failed}, err
}

// Cancel drops the jobs of a batch that have been accepted so far, in every
// queue, and stops those being solved. None gains a row once it has returned.
func (c *Client) Cancel(ctx context.Context, batch string) error {
	if err := c.prepare(ctx, batch); err != nil {
		return err
	}
	_, err := c.control.Cancel(ctx, batch)
	return err
}

// prepare creates or upgrades the schema, as a worker would.
func (c *Client) prepare(ctx context.Context, batch string) error {
	if err := control.CheckBatch(batch); err != nil {
		return err
	}
	return c.control.DB.Migrate(ctx)
}
