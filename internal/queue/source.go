package queue

import (
	"context"
	"time"
)

// A Source gives a worker its messages. Each goes to the function that the
// Source was opened with, which must not block.
type Source interface {
	// Pull asks for up to n messages. It returns once some have come, or after
	// about a second without any. One may still come a moment later.
	Pull(ctx context.Context, n int) error

	// PullUrgent fetches an urgent message if one is waiting. Unlike Pull, it is
	// safe for concurrent use, and cheap enough to call before every job.
	PullUrgent(ctx context.Context)

	// Lease is how long the server waits to hear about a message.
	Lease() time.Duration

	Close()
}

// Open creates what the queue lacks, and returns its messages: all of them,
// unless ctx comes from [Own.Only].
func (q *Queue) Open(ctx context.Context, receive func(*Message)) (Source, error) {
	if own, ok := ctx.Value(ownKey{}).(*Own); ok {
		return own.open(ctx, q, receive)
	}
	return q.openShared(ctx, receive)
}

// A Hold is a worker's grip on a message. Its methods do not report failure:
// at worst the message comes again, and its jobs still get one row each.
type Hold interface {
	// Extend renews the lease.
	Extend()

	// Offer has the message delivered again after a delay. The holder may go on
	// with it, beside whoever gets it.
	Offer(delay time.Duration)

	// Wanted reports whether another worker is waiting for such messages.
	Wanted(ctx context.Context) bool

	// Drop must end every Hold, acked or not.
	Drop()

	ack(ctx context.Context)
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
