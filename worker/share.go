package worker

import (
	"context"
	"math"
	"slices"
	"time"
)

// Most messages are solved in a moment, saved whole and acked. One that is slow
// becomes shared: its results are saved as they finish, and each of its jobs is
// claimed in Postgres before it is started. While other workers are idle it is
// offered to them, by having NATS deliver it again. Whoever saves its last job
// acks it, and whoever gets it after a stop or a crash skips what is done.
const (
	reviewEvery = 250 * time.Millisecond
	slowJobs    = 25              // a message that starts fewer between two reviews is slow
	saveAfter   = 2 * time.Second // a long message of quick jobs is saved in pieces too
	offerAfter  = 2 * reviewEvery // for one that has not been started
)

// anyJobs makes an offer count, whatever has been claimed.
const anyJobs = math.MaxInt32

type sharer struct {
	hand   *hand
	ledger *ledger
}

// A review is what the deliveries in hand need.
type review struct {
	pieces  []*piece
	running map[*delivery][]int // the claims to make or renew
	spare   []spare
}

// A spare is a delivery with jobs that others could start.
type spare struct {
	*delivery
	total int // of its jobs, or anyJobs if it has not been started
}

func (h *hand) review() (r review) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.running = make(map[*delivery][]int)
	for _, d := range h.held {
		age := time.Since(d.since)
		if d.stage != started {
			if d.stage != reading && age > offerAfter {
				r.spare = append(r.spare, spare{d, anyJobs})
			}
			continue
		}
		if len(d.jobs) > 1 && !d.spent() && d.reviewed > 0 && d.next-d.reviewed < slowJobs {
			d.shared.Store(true)
		}
		d.reviewed = d.next
		shared := d.shared.Load()
		if len(d.finished) > 0 && (shared || age > saveAfter) {
			r.pieces = append(r.pieces, d.cut())
		}
		if shared && len(d.running) > 0 {
			r.running[d] = slices.Clone(d.running)
		}
		if shared && d.next < len(d.jobs) && !h.closed {
			r.spare = append(r.spare, spare{d, len(d.jobs)})
		}
	}
	slices.SortFunc(r.spare, func(a, b spare) int { return a.compare(b.delivery) })
	return r
}

// cutAll returns every outcome that has not been passed on.
func (h *hand) cutAll() (pieces []*piece) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, d := range h.held {
		if len(d.finished) > 0 {
			pieces = append(pieces, d.cut())
		}
	}
	return pieces
}

func (h *hand) releaseUnlessStarted(d *delivery) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if d.stage != started {
		h.releaseLocked(d)
	}
}

// review does not mind a failed call: at worst, a job is solved twice or waits longer.
func (s sharer) review(ctx context.Context, solved chan<- *piece) {
	r := s.hand.review()
	for _, p := range r.pieces {
		solved <- p
	}
	for d, positions := range r.running {
		_, _ = s.ledger.claims.Claim(ctx, d.Stamp, positions...)
	}
	for _, d := range r.spare {
		if !d.Wanted(ctx) {
			return
		}
		if worthIt, _ := s.ledger.claims.Offer(ctx, d.Stamp, d.total); worthIt {
			s.hand.releaseUnlessStarted(d.delivery)
			d.Offer(0)
		}
	}
}

// leave lets go of a delivery whose other jobs are with other workers. If none of
// those renews its lease, it comes again, and that must not look like a death.
func (s sharer) leave(ctx context.Context, d *delivery) {
	_, _ = s.ledger.claims.Offer(ctx, d.Stamp, anyJobs)
	s.hand.release(d)
}

// claim reports whether a job is this worker's to solve.
func (s sharer) claim(t task) (won bool) {
	err := s.ledger.insist(t.ctx, func() (err error) {
		won, err = s.ledger.claims.Claim(t.ctx, t.Stamp, t.position)
		return err
	})
	return err == nil && won
}
