package queue

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/job"
)

// Own is the Source of one submission, for the process that is sending it. It
// reads each message by its sequence, so no backlog stands in its way. The
// consumers still deliver them too, so other workers help, and finish what a
// killed process leaves.
type Own struct {
	Submission job.Submission

	mu      sync.Mutex
	waiting []uint64 // in order
	added   chan struct{}
	held    atomic.Int64

	queue   *Queue
	stream  jetstream.Stream
	lease   time.Duration
	receive func(*Message)
}

// NewOwn returns the source of a new submission.
func NewOwn() *Own { return &Own{Submission: job.NewSubmission(), added: make(chan struct{}, 1)} }

type ownKey struct{}

// Only returns a context under which a worker works nothing else. It travels
// this way because the worker's Config is public, and this is not.
func (o *Own) Only(ctx context.Context) context.Context { return context.WithValue(ctx, ownKey{}, o) }

// add notes a message that the stream has accepted.
func (o *Own) add(sequence uint64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	at, _ := slices.BinarySearch(o.waiting, sequence)
	o.waiting = slices.Insert(o.waiting, at, sequence)
	signal(o.added)
}

func (o *Own) open(ctx context.Context, q *Queue, receive func(*Message)) (Source, error) {
	configs, err := q.ensureConsumers(ctx)
	if err != nil {
		return nil, err
	}
	o.queue, o.lease, o.receive = q, configs[laneOrdinary].AckWait, receive
	o.stream, err = q.stream(ctx, Stream)
	return o, q.explain("read the stream", err)
}

// Pull fetches one message, since it has no request to spread over many.
func (o *Own) Pull(ctx context.Context, _ int) error {
	select {
	case <-o.added:
	case <-time.After(standFor):
		return o.sweep(ctx)
	case <-ctx.Done():
		return nil
	}
	info, err := o.queue.consumerInfo(ctx, laneOrdinary)
	if err != nil {
		signal(o.added)
		return errors.Join(o.queue.explain("read the consumer", err), o.queue.EnsureConsumers(ctx))
	}
	sequence := o.take(info.Delivered.Stream)
	if sequence == 0 {
		return nil
	}
	err = o.fetch(ctx, sequence)
	if err != nil {
		o.add(sequence)
	}
	return err
}

// take returns the oldest message, or 0 if there is none. Once the other workers
// have reached that, it returns the newest, so that they meet only at the end.
func (o *Own) take(delivered uint64) (sequence uint64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch last := len(o.waiting) - 1; {
	case last < 0:
		return 0
	case o.waiting[0] <= delivered:
		sequence, o.waiting = o.waiting[last], o.waiting[:last]
	default:
		sequence, o.waiting = o.waiting[0], o.waiting[1:]
	}
	signal(o.added)
	return sequence
}

// sweep takes up what is left when there is nothing else to do: a message that
// was given up, or left to a worker that has since died.
func (o *Own) sweep(ctx context.Context) error {
	if o.held.Load() > 0 {
		return nil
	}
	return o.fetch(ctx, 0)
}

// fetch delivers the message with a sequence, or the first if that is 0.
func (o *Own) fetch(ctx context.Context, sequence uint64) error {
	raw, err := o.queue.get(ctx, o.stream, max(sequence, 1), Selection{Submission: o.Submission}.subjects("*"))
	if errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && sequence != 0 && raw.Sequence != sequence {
		return nil // another worker has finished it
	} else if err != nil {
		return o.queue.explain("read a message", err)
	}
	o.held.Add(1)
	msg, stamp := &nats.Msg{Subject: raw.Subject, Header: raw.Header, Data: raw.Data}, job.Stamp{Sequence: raw.Sequence, UnixNano: raw.Time.UnixNano()}
	o.receive(newMessage(o.queue, msg, stamp, 1, reading{o, o.stream, raw.Sequence}))
	return nil
}

// PullUrgent does nothing: the urgent jobs are other people's.
func (o *Own) PullUrgent(context.Context) {}

// Lease returns that of the other workers.
func (o *Own) Lease() time.Duration { return o.lease }

// Close does nothing.
func (o *Own) Close() {}

// A reading is the Hold on a message that was read by its sequence. It has no lease.
type reading struct {
	own      *Own
	stream   jetstream.Stream
	sequence uint64
}

func (r reading) Extend()                     {}
func (r reading) Offer(time.Duration)         {}
func (r reading) Wanted(context.Context) bool { return false }
func (r reading) Drop()                       { r.own.held.Add(-1) }
func (r reading) ack(ctx context.Context)     { deleteMessage(ctx, r.stream, r.sequence) }
