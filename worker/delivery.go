package worker

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/store"
)

// A delivery is a message on its way through the worker.
type delivery struct {
	*queue.Message
	ctx context.Context // ends when the hand lets go of it
	end context.CancelFunc

	// These are set before the delivery is ready.
	room    int64
	jobs    []job.Job
	earlier []int32     // by job, how many before it have its id
	lost    *queue.Lost // what stands for the one job, if its parts are gone
	suspect bool

	shared atomic.Bool // each job is claimed before it is started

	// The hand's lock guards the rest.
	stage    stage
	since    time.Time               // when it reached that stage
	next     int                     // the first job that has not been started
	running  []int                   // positions
	searches map[string]batchContext // by batch
	finished []outcome               // and not yet passed on
	unsaved  int                     // pieces
	reviewed int                     // next, at the last review
	busy     time.Duration
}

// A batchContext ends a delivery's searches for one batch, if that is cancelled.
type batchContext struct {
	ctx  context.Context
	stop context.CancelFunc
}

func (d *delivery) contextOf(batch string) context.Context {
	s, begun := d.searches[batch]
	if !begun {
		s.ctx, s.stop = context.WithCancel(d.ctx)
		d.searches[batch] = s
	}
	return s.ctx
}

type stage int

const (
	arrived stage = iota // waiting for room
	reading
	ready // waiting for the pool
	started
	released
)

// compare orders deliveries by which should be solved first.
func (d *delivery) compare(other *delivery) int {
	switch {
	case d.Urgent == other.Urgent:
		return cmp.Compare(d.Stamp.Sequence, other.Stamp.Sequence)
	case d.Urgent:
		return -1
	}
	return 1
}

func (d *delivery) cancelled(position int, cancels *db.Cancels) bool {
	return cancels.Covers(d.jobs[position].Batch, d.Submission, d.Stamp)
}

func (d *delivery) allCancelled(cancels *db.Cancels) bool {
	for position := range d.jobs {
		if !d.cancelled(position, cancels) {
			return false
		}
	}
	return true
}

func countEarlier(jobs []job.Job) []int32 {
	earlier, seen := make([]int32, len(jobs)), make(map[string]int32, len(jobs))
	for i := range jobs {
		earlier[i] = seen[jobs[i].ID]
		seen[jobs[i].ID]++
	}
	return earlier
}

// sentAt is when NATS accepted a job. Those of one id follow each other by a
// microsecond, so that the last in the message is the newest version.
func (d *delivery) sentAt(position int) time.Time {
	return time.Unix(0, d.Stamp.UnixNano).Add(time.Duration(d.earlier[position]) * time.Microsecond)
}

// spent reports whether the pool has nothing more to do with the delivery.
func (d *delivery) spent() bool { return d.next == len(d.jobs) && len(d.running) == 0 }

// cut returns what has finished since the last cut. It keeps the message's order,
// which decides whose meta the row of two equal jobs has.
func (d *delivery) cut() *piece {
	slices.SortFunc(d.finished, func(a, b outcome) int { return a.position - b.position })
	p := &piece{d, d.finished}
	d.finished = nil
	d.unsaved++
	return p
}

// An outcome is what became of one job.
type outcome struct {
	position int
	result   store.Result // with no status if the job was cancelled
	blamed   *db.Attempt  // if it was failed for killing workers
}

// A piece is some outcomes of one delivery: all of them, unless it is slow.
type piece struct {
	*delivery
	outcomes []outcome
}

// A task is one job that the pool has taken.
type task struct {
	*delivery
	position int
	search   context.Context // also ends if the job is cancelled
}
