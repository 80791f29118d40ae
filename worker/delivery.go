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
)

// A delivery is a message on its way through the worker.
type delivery struct {
	*queue.Message
	ctx context.Context // ends when the hand lets go of it
	end context.CancelFunc

	// These are set before the delivery is ready.
	room    int64
	jobs    []job.Job
	seal    job.Whole
	later   []int32     // by job, how often its id is superseded further on
	lost    *queue.Lost // what stands for the one job, if its parts are gone
	suspect bool

	awaitsSeal bool // its input is unfinished until word comes that it is whole

	shared atomic.Bool // each job is claimed before it is started

	// The hand's lock guards the rest.
	stage    stage
	since    time.Time               // when it reached that stage
	next     int                     // the first job that has not been started
	running  []int                   // positions
	searches map[string]batchContext // by batch
	finished []outcome               // and not yet passed on
	weight   int                     // of those
	unsaved  int                     // pieces
	reviewed int                     // next, at the last review
	busy     time.Duration
}

// appendInputs adds what the message says of the input that it is part of.
func (d *delivery) appendInputs(inputs []db.Input) []db.Input {
	for j := range job.Leaders(d.jobs) {
		if d.awaitsSeal && d.Submission != (job.Submission{}) && j.SentAt == 0 { // a retry is no input
			inputs = append(inputs, db.Input{Batch: j.Batch, Submission: d.Submission, SentUntil: d.Stamp.UnixNano})
		}
	}
	return append(inputs, db.WholeInputs(d.Submission, d.seal, d.Stamp)...)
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

func countLater(jobs []job.Job) []int32 {
	later, next := make([]int32, len(jobs)), make(map[job.Name]int, len(jobs))
	for i := len(jobs) - 1; i >= 0; i-- {
		if n, found := next[jobs[i].Name()]; found {
			if later[i] = later[n]; jobs[n].Supersedes(&jobs[i]) {
				later[i]++
			}
		}
		next[jobs[i].Name()] = i
	}
	return later
}

// sentAt is when NATS accepted a job. One that the same message supersedes is
// set back by a microsecond, so that the last is the newest, and none of them
// is later than the next message.
func (d *delivery) sentAt(position int) time.Time {
	accepted := time.Unix(0, d.Stamp.UnixNano)
	if retried := d.jobs[position].SentAt; retried > 0 {
		return time.UnixMicro(min(retried, accepted.UnixMicro()))
	}
	return accepted.Add(-time.Duration(d.later[position]) * time.Microsecond)
}

// spent reports whether the pool has nothing more to do with the delivery.
func (d *delivery) spent() bool { return d.next == len(d.jobs) && len(d.running) == 0 }

// cut returns what has finished since the last cut. It keeps the message's order.
func (d *delivery) cut() *piece {
	slices.SortFunc(d.finished, func(a, b outcome) int { return a.position - b.position })
	p := &piece{delivery: d, outcomes: d.finished, bytes: d.weight, last: d.spent()}
	d.finished, d.weight = nil, 0
	d.unsaved++
	return p
}

// An outcome is what became of one job.
type outcome struct {
	position int
	result   job.Result  // with no status if the job was cancelled
	blamed   *db.Attempt // if it was failed for killing workers
}

// A piece is some outcomes of one delivery: all of them, unless it is slow or they are heavy.
type piece struct {
	*delivery
	outcomes []outcome
	bytes    int // their weight
	last     bool
	reserved int64 // of the backlog
}

// A task is one job that the pool has taken.
type task struct {
	*delivery
	position int
	search   context.Context // also ends if the job is cancelled
}
