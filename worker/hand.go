package worker

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
)

// The hand has every message that the worker holds, from its arrival to its
// ack, and deals their jobs to the pool one at a time. So a slow message spreads
// over the whole pool, and an urgent job waits only for one search to end.
type hand struct {
	mu       sync.Mutex
	dealable sync.Cond     // something has changed for the pool
	emptier  chan struct{} // something has changed for pull

	held  map[job.Stamp]*delivery
	ready []*delivery // those with jobs to start, in order

	unstarted     int          // deliveries
	urgent        atomic.Int64 // urgent deliveries that are not yet all dealt
	idle, running int          // goroutines of the pool
	alone, closed bool
}

func newHand() *hand {
	h := &hand{held: make(map[job.Stamp]*delivery), emptier: make(chan struct{}, 1)}
	h.dealable.L = &h.mu
	return h
}

// hold returns nil for a message that it has already, or that has come too late.
func (h *hand) hold(ctx context.Context, m *queue.Message) *delivery {
	h.mu.Lock()
	defer h.mu.Unlock()
	if has := h.held[m.Stamp] != nil; has || h.closed {
		if !has {
			m.Offer(0)
		}
		m.Drop()
		return nil
	}
	d := &delivery{Message: m, since: time.Now(), searches: make(map[string]batchContext)}
	d.ctx, d.end = context.WithCancel(ctx)
	h.held[m.Stamp] = d
	h.unstarted++
	if m.Urgent {
		h.urgent.Add(1)
	}
	return d
}

// advance moves a delivery on to being read, or to being ready.
func (h *hand) advance(d *delivery, to stage) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if d.stage == released {
		return
	}
	d.stage, d.since = to, time.Now()
	if to == ready {
		at, _ := slices.BinarySearchFunc(h.ready, d, (*delivery).compare)
		h.ready = slices.Insert(h.ready, at, d)
		h.dealable.Broadcast()
	}
}

// deal waits for a job to start. It fails once the hand is closed and has none.
func (h *hand) deal() (t task, ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for !h.canDeal() {
		if h.closed {
			return t, false
		}
		h.idle++
		h.tellPull()
		h.dealable.Wait()
		h.idle--
	}
	d := h.ready[0]
	if d.stage == ready {
		d.stage, d.since, d.finished = started, time.Now(), make([]outcome, 0, min(len(d.jobs), maxPieceBytes/outcomeBytes))
		h.unstarted--
		h.tellPull()
	}
	t = task{d, d.next, d.contextOf(d.jobs[d.next].Batch)}
	h.running, d.running, h.alone = h.running+1, append(d.running, d.next), d.suspect
	d.next++
	if d.next == len(d.jobs) {
		h.withdraw(d)
		h.tellPull()
	}
	return t, true
}

func (h *hand) canDeal() bool {
	if len(h.ready) == 0 || h.alone {
		return false
	}
	switch first := h.ready[0]; {
	case first.ctx.Err() != nil, h.closed && (first.shared.Load() || first.suspect):
		return false // a stopping worker finishes only what is quick
	case first.suspect && h.running > 0:
		return false
	default:
		return first.Urgent || h.urgent.Load() == 0 // else an urgent one is being read
	}
}

// withdraw deals no more of a delivery's jobs.
func (h *hand) withdraw(d *delivery) {
	if at := slices.Index(h.ready, d); at >= 0 {
		h.ready = slices.Delete(h.ready, at, at+1)
	}
	if d.Urgent {
		h.urgent.Add(-1)
	}
	h.dealable.Broadcast()
}

// finish takes a task back, with its outcome if it has one. It returns a
// piece if that is the delivery's last, or is full.
func (h *hand) finish(t task, o *outcome) *piece {
	h.mu.Lock()
	defer h.mu.Unlock()
	t.running = slices.DeleteFunc(t.running, func(position int) bool { return position == t.position })
	h.running, h.alone = h.running-1, false
	if h.running == 0 && h.idle > 0 {
		h.dealable.Broadcast() // a suspect may be waiting, or have held others up
	}
	if o != nil {
		t.finished, t.weight = append(t.finished, *o), t.weight+o.weight()
		t.busy += o.result.SolveTime
	}
	if t.stage == released || !t.spent() && t.weight < maxPieceBytes {
		return nil
	}
	return t.cut()
}

// saved notes that a piece is stored, and reports whether it was the last.
func (h *hand) saved(p *piece) (last bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p.unsaved--
	return p.unsaved == 0 && p.spent()
}

// release stops the delivery's searches and its lease. It may be repeated.
func (h *hand) release(d *delivery) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.releaseLocked(d)
}

func (h *hand) releaseLocked(d *delivery) {
	if d.stage == released {
		return
	}
	if d.stage != started {
		h.unstarted--
	}
	if d.stage != started || d.next < len(d.jobs) {
		h.withdraw(d)
	}
	d.stage = released
	delete(h.held, d.Stamp)
	d.end()
	d.Drop()
	h.tellPull()
}

// handBack releases a delivery, to come again after a delay.
func (h *hand) handBack(d *delivery, delay time.Duration) {
	h.release(d)
	d.Offer(delay)
}

// close hands back what has not been started, and takes no more.
func (h *hand) close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, d := range h.held {
		if d.stage != started {
			h.releaseLocked(d)
			d.Offer(0)
		}
	}
	h.dealable.Broadcast()
}

func (h *hand) all() []*delivery {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.held))
}

func (h *hand) stopSearches(cancels *db.Cancels) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, d := range h.held {
		for batch, s := range d.searches {
			if cancels.Covers(batch, d.Submission, d.Stamp) {
				s.stop()
			}
		}
	}
}

// needs reports whether to pull. Unless ahead is set, only an idle goroutine is a reason to.
func (h *hand) needs(messages int, ahead bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.unstarted < messages && (ahead || h.idle > 0 && len(h.ready) == 0)
}

func (h *hand) tellPull() {
	select {
	case h.emptier <- struct{}{}:
	default:
	}
}
