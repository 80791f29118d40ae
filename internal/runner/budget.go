package runner

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A budget is the memory that searches share. One search may take all of it, so
// a little more is kept aside for the small ones that come meanwhile.
type budget struct {
	size, asideSize int64
	main, aside     *semaphore.Weighted

	callers, mostCallers atomic.Int64
}

func newBudget(size int64) *budget {
	aside := min(size, max(size/16, 16<<20))
	return &budget{size: size, asideSize: aside, main: semaphore.NewWeighted(size), aside: semaphore.NewWeighted(aside)}
}

// enter counts a caller until it leaves.
func (b *budget) enter() (leave func()) {
	if now := b.callers.Add(1); now > b.mostCallers.Load() {
		b.mostCallers.Store(now) // a lost race only makes a share larger
	}
	return func() { b.callers.Add(-1) }
}

// first returns the share that a maze's size calls for, which is enough for up
// to six kinds of key.
func (b *budget) first(mazeBytes int) int64 { return min(b.size, 4<<20+24*int64(mazeBytes)) }

// after returns the next share to try: an even one, with which every caller can
// go on at once, and then the whole.
func (b *budget) after(share int64) int64 {
	if even := b.size / b.mostCallers.Load(); even >= 2*share {
		return even
	}
	return b.size
}

// take waits for a share, and returns where to give it back.
func (b *budget) take(ctx context.Context, share int64) (*semaphore.Weighted, error) {
	switch {
	case b.main.TryAcquire(share):
		return b.main, nil
	case share <= b.asideSize/2 && share < b.size:
		return b.aside, b.aside.Acquire(ctx, share)
	}
	return b.main, b.main.Acquire(ctx, share)
}
