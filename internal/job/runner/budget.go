package runner

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
)

// A budget is the memory that searches share. One search may take all of it, so
// a little more is kept aside for the small ones that come meanwhile.
type budget struct {
	size, asideSize int64
	main, aside     *semaphore.Weighted
}

func newBudget(size int64) *budget {
	aside := min(size, max(size/16, 16<<20))
	return &budget{size: size, asideSize: aside, main: semaphore.NewWeighted(size), aside: semaphore.NewWeighted(aside)}
}

// first returns the share that a maze's size calls for, which is enough for up
// to six kinds of key.
func (b *budget) first(mazeBytes int) int64 { return min(b.size, 4<<20+24*int64(mazeBytes)) }

// take waits for a share.
func (b *budget) take(ctx context.Context, share int64) (*loan, error) {
	l := &loan{Context: ctx, budget: b, from: b.main, bytes: share}
	if b.main.TryAcquire(share) {
		return l, nil
	}
	if share <= b.asideSize/2 && share < b.size {
		l.from = b.aside
	}
	return l, l.from.Acquire(ctx, share)
}

// A loan is the context of one search, with the time and memory that it has.
type loan struct {
	context.Context
	deadline time.Duration // since the epoch

	budget  *budget
	from    *semaphore.Weighted
	bytes   int64
	refused int64 // what it asked for in vain, which ends it
}

var epoch = time.Now()

// sinceEpoch reads one clock, where time.Now reads two.
func sinceEpoch() time.Duration { return time.Since(epoch) }

var errCrowdedOut = errors.New("other searches have the memory that this one needs")

// Lend is how the solver asks for more. It never waits, since two searches that
// each waited for the other's memory would do so for ever.
func (l *loan) Lend(bytes int64) int64 {
	if bytes <= l.bytes {
		return l.bytes
	}
	for _, want := range []int64{min(bytes+bytes/4, l.budget.size), bytes} {
		if (l.from == l.budget.main || want <= l.budget.asideSize/2) && l.from.TryAcquire(want-l.bytes) {
			l.bytes = want
			return want
		}
	}
	l.refused = bytes
	return l.bytes
}

// Err has the deadline, which is all that the solver reads. A real timer would
// cost a twentieth of a typical solve.
func (l *loan) Err() error {
	switch {
	case l.refused != 0:
		return errCrowdedOut
	case sinceEpoch() > l.deadline:
		return context.DeadlineExceeded
	}
	return l.Context.Err()
}

func (l *loan) release() { l.from.Release(l.bytes) }
