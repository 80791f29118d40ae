package worker

import (
	"cmp"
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

func (p *pace) want() int { return max(1, int(p.next.Load())) }

func (p *pace) took() {
	select {
	case p.taken <- struct{}{}:
	default:
	}
}

// pull keeps the channel supplied until ctx ends.
func (w *Worker) pull(ctx context.Context, consumer *queue.Consumer, pulled chan<- *delivery) {
	for ctx.Err() == nil {
		_ = w.persist(ctx, func() error { // fails only when ctx ends
			err := w.pullOnce(ctx, consumer, pulled)
			if err != nil { // the server may have come back without the stream or the consumer
				_, setUpErr := w.queue.EnsureConsumer(ctx)
				return cmp.Or(setUpErr, err)
			}
			return nil
		})
	}
}

// pullOnce waits until the channel runs low, and makes one request. A message
// is leased as it arrives, and the channel always has room for it.
func (w *Worker) pullOnce(ctx context.Context, consumer *queue.Consumer, pulled chan<- *delivery) error {
	for len(pulled) >= w.pace.want() {
		select {
		case <-w.pace.taken:
		case <-ctx.Done():
			return nil
		}
	}
	missing := w.pace.want()
	err := consumer.Pull(ctx, missing, func(m *queue.Message) {
		if missing--; m.Deliveries > 1 {
			w.metrics.redeliveries.Inc()
		}
		pulled <- w.leases.hold(m)
	})
	if missing > 0 {
		w.pace.next.Store(0) // the queue ran dry, and what comes next may be much larger
	}
	return err
}
