// Package control is what a user does to batches: submit, wait, cancel and look.
// The commands and the package client are both thin faces on it.
package control

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
)

// ErrCancelled ends a wait for jobs that have been cancelled.
var ErrCancelled = errors.New("the jobs were cancelled")

func cancelled(batch string) error { return fmt.Errorf("batch %q: %w", batch, ErrCancelled) }

// CheckBatch refuses a name that no batch can have.
func CheckBatch(batch string) error {
	if batch == "" {
		return errors.New("the batch's name is empty")
	}
	if fault := job.CheckName("batch", batch); fault != nil {
		return errors.New(fault.Reason)
	}
	return nil
}

// A Control acts on the batches of two servers.
type Control struct {
	Queue *queue.Queue
	DB    *db.DB // a submission that does not wait needs none

	// Progress, if set, is called often. total is -1 while it is not known.
	Progress func(done, total int64)

	// Notice, if set, is told again and again what is holding things up.
	Notice func(string)
}

// Seldom returns a Notice that passes on a text every 15 seconds at most.
func Seldom(notice func(string)) func(string) {
	var mu sync.Mutex
	var last time.Time
	return func(text string) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(last) > 15*time.Second {
			last = time.Now()
			notice(text)
		}
	}
}

func (c Control) progress(done, total int64) {
	if c.Progress != nil {
		c.Progress(done, total)
	}
}

func (c Control) notice(text string) {
	if c.Notice != nil {
		c.Notice(text)
	}
}

// outage tells of an error that a wait will outlast.
func (c Control) outage(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		c.notice("waiting: " + err.Error())
	}
}

// How long a wait goes without progress before it says why.
const (
	idleAfter   = 3 * time.Second
	leasedAfter = 20 * time.Second
)

// explainStill says why no row has come for a while.
func (c Control) explainStill(d queue.Depth, still time.Duration) {
	switch d.Waiting += d.Seals; {
	case still < idleAfter:
	case d.Waiting+d.Leased == 0 && still > leasedAfter:
		c.notice("the queue is empty, but some jobs have no row in this database; does a worker have another DATABASE_URL, or was the stream purged?")
	case d.Waiting+d.Leased == 0:
	case d.Leased == 0 && !d.Asking:
		c.notice(fmt.Sprintf("no worker is pulling from the queue %s; start one with: mazeq worker --queue %[1]s", d.Name))
	default:
		c.notice(fmt.Sprintf("waiting for the workers of the queue %s, which are busy or have stopped (messages in hand: %d, waiting: %d)", d.Name, d.Leased, d.Waiting))
	}
}
