// Package runner solves jobs within limits on time and memory.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// The default limits on solving.
const (
	DefaultTimeLimit = time.Minute
	DefaultMemory    = 512 << 20
)

// A Runner solves jobs within a time limit each and one memory budget for all.
// It is safe for concurrent use.
type Runner struct {
	timeLimit time.Duration
	budget    *budget
	shelf     shelf

	// Terse leaves out the route, and the maze's hash and size, for a caller that shows only the answer.
	Terse bool

	// Untimed leaves out when a job was finished, and how long it took.
	Untimed bool
}

// New returns a Runner whose searches share memory bytes.
func New(timeLimit time.Duration, memory int64) *Runner {
	return &Runner{timeLimit: timeLimit, budget: newBudget(memory), shelf: shelf{room: int(memory / 8)}}
}

// Solve returns the result of a vetted job. Whatever goes wrong with the job
// is in the result: the only error is that of ctx.
//
// A search borrows memory as it grows. If other searches have what it needs, it
// waits for four times as much and starts again. So a result never depends on
// which other jobs happened to run beside it.
func (r *Runner) Solve(ctx context.Context, j *job.Job) (outcome job.Result, err error) {
	err = r.SolveInto(ctx, j, &outcome)
	return outcome, err
}

// SolveInto is Solve that writes over a result, since copies of one would be felt.
func (r *Runner) SolveInto(ctx context.Context, j *job.Job, out *job.Result) error {
	if j.Fault != nil {
		*out = job.Result{Status: job.Invalid, Result: solver.Result{Code: j.Fault.Code, Reason: j.Fault.Reason}, FinishedAt: time.Now()}
		r.finish(j, out)
		return nil
	}
	for share := r.budget.first(len(j.Maze)); ; {
		*out = job.Result{}
		l, err := r.budget.take(ctx, share)
		if err != nil {
			return err
		}
		err = r.solveWithin(l, j, out)
		l.release()
		if l.refused == 0 {
			return err
		}
		share = min(4*l.refused, r.budget.size)
	}
}

func (r *Runner) solveWithin(l *loan, j *job.Job, out *job.Result) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			*out, err = j.Failure(job.Crashed, fmt.Sprintf("the solver panicked: %v", cause)), nil
		}
	}()

	start, opts := sinceEpoch(), solver.Options{Analyze: j.Analyze, AnyRoute: j.AnyRoute, SkipRoute: r.Terse, MemoryLimit: r.budget.size}
	l.deadline = r.deadline(start)
	err = r.ask(l, j, opts, out)
	if !r.Untimed {
		out.FinishedAt = time.Now()
		out.SolveTime = out.FinishedAt.Sub(epoch) - start
	}

	winnable := out.SurelyWinnable
	switch refusal, refused := errors.AsType[*solver.Error](err); {
	case err == nil && out.Solved:
		out.Status = job.Solved
	case err == nil:
		out.Status = job.Unsolvable
	case refused && refusal.Code == solver.MemoryLimit:
		out.Status, out.Result = job.Failed, solver.Result{Code: refusal.Code, Reason: refusal.Reason}
	case refused:
		out.Status, out.Result, out.Grade = job.Invalid, solver.Result{Code: refusal.Code, Reason: refusal.Reason}, solver.Grade{}
	case l.Context.Err() != nil || l.refused != 0:
		return cmp.Or(l.Context.Err(), err)
	default:
		reason := fmt.Sprintf("the search passed its time limit of %v", r.timeLimit)
		out.Status, out.Result = job.Failed, solver.Result{Code: job.TimeLimit, Reason: reason}
	}
	if out.SurelyWinnable = out.Status == job.Failed && winnable; out.SurelyWinnable && !j.AnyRoute {
		out.Reason += "; the maze can be won, and --any-route settles for a route that may be longer"
	}
	r.finish(j, out)
	return nil
}

func (r *Runner) deadline(start time.Duration) time.Duration {
	return start + min(r.timeLimit, math.MaxInt64-start)
}

func (r *Runner) finish(j *job.Job, out *job.Result) {
	if r.Terse {
		out.Label(j)
	} else {
		out.Complete(j)
	}
}

// ask fills in what the solver says.
func (r *Runner) ask(ctx *loan, j *job.Job, opts solver.Options, out *job.Result) (err error) {
	if !mayRecur(j) {
		p := j.Rules.Solver.Prepare(j.Maze)
		out.Result, err = p.Solve(ctx, opts)
		return r.repair(ctx, j, p, err, out)
	}
	p := r.shelf.take(j)
	if j.Answer != nil {
		opts.Grading = j.Grading.Fields()
		out.Result, out.Grade, err = p.Grade(ctx, *j.Answer, opts)
	} else {
		out.Result, err = p.Solve(ctx, opts)
	}
	err = r.repair(ctx, j, p.Puzzle, err, out)
	if p.hash == "" && p.maze != "" && !r.Terse {
		p.hash = job.Hash(p.maze)
	}
	out.MazeHash = p.hash
	r.shelf.put(p) // but not after a panic
	return err
}
