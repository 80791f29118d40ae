package worker

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/mazeq/mazeq/internal/queue"
)

// A worker asks for only as much as it will soon start on. More would keep
// work from other workers; less would leave its pool idle between requests.
const (
	pullAheadTime  = 20 * time.Millisecond
	pullAheadBytes = 2 << 20
	maxPull        = 64
)

// A pace is what the pool tells pull.
type pace struct {
	next  atomic.Int64  // how many messages to ask for, going by the last one solved
	taken chan struct{} // a message has left the channel
}

func (p *pace) observe(size int64, elapsed time.Duration, concurrency int) {
	byTime := int64(concurrency) * int64(pullAheadTime) / max(1, int64(elapsed))
	p.next.Store(min(byTime, pullAheadBytes/max(1, size), maxPull, 2*p.next.Load()+1))
}

func (p *pace) took() {
	select {
	case p.taken <- struct{}{}:
	default:
	}
}

// pull keeps the channel supplied until ctx ends. A message is leased as it
// arrives, and the channel always has room for it.
func (w *Worker) pull(ctx context.Context, consumer *queue.Consumer, pulled chan<- *delivery) {
	for ctx.Err() == nil {
		want := max(1, int(w.pace.next.Load()))
		if len(pulled) >= want {
			select {
			case <-w.pace.taken:
			case <-ctx.Done():
			}
			continue
		}
		got := 0
		err := consumer.Pull(ctx, want, func(m *queue.Message) {
			got++
			if m.Deliveries > 1 {
				w.metrics.redeliveries.Inc()
			}
			pulled <- w.leases.hold(m)
		})
		if got < want {
			w.pace.next.Store(0) // the queue ran dry, and what comes next may be much larger
		}
		if err != nil {
			// The server may have come back without the stream or the consumer.
			_ = w.persist(ctx, func() error { // fails only when ctx ends
				if failure := err; failure != nil {
					err = nil
					return failure
				}
				_, err := w.queue.EnsureConsumer(ctx)
				return err
			})
		}
	}
}
