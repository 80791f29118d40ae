package retry

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// The bounds on the speed of a Link, in bytes per second.
const (
	Slowest = 8 << 10
	Fastest = 4 << 20
)

// margin is how many times slower than expected a transfer may be.
const margin = 4

// A Link learns the speed of the way to a server. No fixed deadline could both
// let megabytes through a slow link and soon notice a silent one.
type Link struct {
	delay time.Duration
	speed atomic.Int64
}

// NewLink returns a Link whose server may take delay to answer what it has received.
func NewLink(delay time.Duration, speed int64) *Link {
	l := &Link{delay: delay}
	l.speed.Store(speed)
	return l
}

// Expect returns how long some bytes should take.
func (l *Link) Expect(bytes int) time.Duration {
	return time.Duration(bytes) * time.Second / time.Duration(l.speed.Load())
}

// Transfer makes a call that moves some bytes, with a deadline that suits them.
// A call that is slow or runs out of time gives the next one up to twice as long.
func (l *Link) Transfer(ctx context.Context, bytes int, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, l.delay+margin*l.Expect(bytes))
	defer cancel()
	start := time.Now()
	err := call(ctx)
	elapsed := time.Since(start) + 1

	known, seen := l.speed.Load(), int64(time.Duration(bytes)*time.Second/elapsed)
	switch {
	case err == nil && seen > known:
		l.speed.Store(min(seen, Fastest))
	case err == nil && elapsed > time.Second:
		l.speed.Store(max(seen, known/2, Slowest))
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		l.speed.Store(max(known/2, Slowest))
	}
	return err
}
