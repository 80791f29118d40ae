package worker

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/store"
)

// A delivery is a message on its way through the worker.
type delivery struct {
	*queue.Message
	room    int64 // its share of Worker.room
	results []store.Result
	blamed  []db.Attempt // at jobs failed for killing workers
}

// leases has every message that the worker holds, whether it is waiting, being
// solved or being saved. A worker that dies or freezes stops renewing them,
// and they go to another.
type leases struct {
	mu   sync.Mutex
	held map[*queue.Message]struct{}
}

func (l *leases) hold(m *queue.Message) *delivery {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held == nil {
		l.held = make(map[*queue.Message]struct{})
	}
	l.held[m] = struct{}{}
	return &delivery{Message: m}
}

func (l *leases) drop(m *queue.Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.held, m)
}

func (l *leases) each(do func(*queue.Message)) {
	l.mu.Lock()
	held := slices.Collect(maps.Keys(l.held))
	l.mu.Unlock()
	for _, m := range held {
		do(m)
	}
}

func (l *leases) renew(ctx context.Context, every time.Duration) {
	for tick := time.Tick(every); ; {
		select {
		case <-tick:
			l.each((*queue.Message).Extend)
		case <-ctx.Done():
			return
		}
	}
}

func (l *leases) handBackAll() { l.each((*queue.Message).HandBack) }
