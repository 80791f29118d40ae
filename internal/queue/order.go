package queue

import (
	"context"
	"slices"
	"sync"

	"github.com/mazeq/mazeq/internal/job"
)

// Messages are sent side by side, and one may have to be sent again, so the
// stream can accept them in any order. That matters only where a job supersedes
// an earlier one. A message with such a job waits until all before it are accepted.
type flights struct {
	mu   sync.Mutex
	jobs map[int32][]job.Job // by message
}

func (f *flights) add(message int32, jobs []job.Job) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.jobs == nil {
		f.jobs = map[int32][]job.Job{}
	}
	f.jobs[message] = jobs
}

func (f *flights) remove(message int32) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.jobs, message)
}

// supersededBy reports whether the order matters between some jobs and those in flight.
func (f *flights) supersededBy(jobs []job.Job) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.jobs) == 0 {
		return false
	}
	last := make(map[job.Name]*job.Job, len(jobs))
	for i := range jobs {
		last[jobs[i].Name()] = &jobs[i]
	}
	for _, flying := range f.jobs {
		if slices.ContainsFunc(flying, func(j job.Job) bool { return last[j.Name()] != nil && last[j.Name()].Supersedes(&j) }) {
			return true
		}
	}
	return false
}

// settle waits until every message so far is accepted.
func (p *Publisher) settle(ctx context.Context) error {
	if err := p.window.Acquire(ctx, window); err != nil {
		return context.Cause(ctx)
	}
	p.window.Release(window)
	if err := p.failed.Load(); err != nil {
		return *err
	}
	return nil
}
