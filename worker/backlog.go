package worker

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// A message's room covers its jobs, but a thousand that share one maze may each have a route
// as long as that. So outcomes are passed on by weight, and the pool waits for the writers.
const (
	outcomeBytes    = 1 << 10 // without its texts
	maxPieceBytes   = 4 << 20
	maxBacklogBytes = 4 * maxPieceBytes
)

// weight counts a maze that got no answer, as that may have been copied to be mended.
func (o *outcome) weight() int {
	weight := outcomeBytes + len(o.result.Route) + len(o.result.TrapRoute)
	if !o.result.Status.Answered() {
		weight += len(o.result.Maze)
	}
	return weight
}

// The backlog bounds the pieces that wait to be saved.
type backlog struct{ room *semaphore.Weighted }

func newBacklog() backlog { return backlog{semaphore.NewWeighted(maxBacklogBytes)} }

// admit waits for room, which comes even after a stop: the writers take every piece.
func (b backlog) admit(p *piece) {
	p.reserved = int64(min(p.bytes, maxBacklogBytes))
	_ = b.room.Acquire(context.Background(), p.reserved)
}

func (b backlog) release(group []*piece) {
	for _, p := range group {
		b.room.Release(p.reserved)
	}
}
