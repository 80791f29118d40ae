// Package group gathers a stream of jobs into groups.
package group

import (
	"context"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
)

// A group is the unit that is queued, leased and acked. Large
// ones spread the fixed costs, and small ones spread over workers. So groups
// grow, but only to a small share of what came before them.
const (
	minGroupBytes, maxGroupBytes = 256 << 10, 1 << 20
	groupShare                   = 64
	repeatShare                  = 256 // a maze that is that of the job before counts for this part of its size

	minJobBytes = 1 << 10               // what a job counts for at least
	linger      = 50 * time.Millisecond // how long jobs from a slow source wait for company
)

// Split runs a source on a goroutine of its own, and calls each with its jobs
// in groups, in order. It returns the first error of either.
//
// If ctx ends, Split returns without waiting for the source, which may be
// blocked in a read of standard input that nothing can interrupt.
func Split(ctx context.Context, source job.Source, each func([]job.Job) error) error {
	return SplitAt(ctx, source, nil, each)
}

// SplitAt is Split that also ends a group at each signal, for jobs whose sender
// may wait for their answers.
func SplitAt(ctx context.Context, source job.Source, signal <-chan struct{}, each func([]job.Job) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &grouper{ctx: ctx, full: make(chan []job.Job)}
	done := make(chan error, 1)
	go func() { done <- source(g.add) }()

	tick := time.NewTicker(linger)
	defer tick.Stop()
	for {
		var group []job.Job
		select {
		case group = <-g.full:
			tick.Reset(linger)
		case <-tick.C:
			group = g.takePartial()
		case <-signal:
			group = g.takePartial()
		case err := <-done:
			if group = g.takePartial(); group != nil {
				if err := each(group); err != nil {
					return err
				}
			}
			return err
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		if group != nil {
			if err := each(group); err != nil {
				return err
			}
		}
	}
}

type grouper struct {
	ctx  context.Context
	full chan []job.Job

	mu      sync.Mutex
	pending []job.Job
	weight  int // of those
	total   int // of all jobs so far
}

func (g *grouper) add(j job.Job) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	weight := max(j.Size(), minJobBytes)
	if last := len(g.pending) - 1; last >= 0 && g.pending[last].Maze == j.Maze { // it is held, sent and prepared once
		j.Maze = g.pending[last].Maze
		weight = max(j.Size()-len(j.Maze)+len(j.Maze)/repeatShare, minJobBytes)
	}
	if j.Rules != nil {
		weight += len(j.Rules.JSON) // a frame may have to repeat them
		if maySearchLong(j.Rules) || j.Repair != "" {
			weight *= 8
		}
	}
	if g.weight+weight > min(max(g.total/groupShare, minGroupBytes), maxGroupBytes) && g.pending != nil {
		select {
		case g.full <- g.pending:
			g.pending, g.weight = make([]job.Job, 0, len(g.pending)), 0
		case <-g.ctx.Done():
			return g.ctx.Err()
		}
	}
	g.pending, g.weight, g.total = append(g.pending, j), g.weight+weight, g.total+weight
	return nil
}

// maySearchLong holds for rules with more than 64 states to a cell, under which a
// maze can take far longer than its size suggests.
func maySearchLong(r *job.Rules) bool {
	return utf8.RuneCountInString(r.Keys) > 6 || r.Spent != "" || r.Items != "" || r.Switches != ""
}

// takePartial returns the pending jobs, unless add is about to send them.
func (g *grouper) takePartial() []job.Job {
	if !g.mu.TryLock() {
		return nil
	}
	defer g.mu.Unlock()
	group := g.pending
	g.pending, g.weight = nil, 0
	return group
}
