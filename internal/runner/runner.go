// Package runner solves jobs within limits on time and memory.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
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
}

// New returns a Runner whose searches share memory bytes.
func New(timeLimit time.Duration, memory int64) *Runner {
	return &Runner{timeLimit, newBudget(memory)}
}

// Solve returns the result of a vetted job. Whatever goes wrong with the job
// is in the result: the only error is that of ctx.
//
// A search borrows memory as it grows. If other searches have what it needs, it
// waits for four times as much and starts again. So a result never depends on
// which other jobs happened to run beside it.
func (r *Runner) Solve(ctx context.Context, j *job.Job) (store.Result, error) {
	if j.Fault != nil {
		return result.Of(j, store.Invalid, solver.Result{Code: j.Fault.Code, Reason: j.Fault.Reason}), nil
	}
	for share := r.budget.first(len(j.Maze)); ; {
		l, err := r.budget.take(ctx, share)
		if err != nil {
			return store.Result{}, err
		}
		outcome, err := r.solveWithin(l, j)
		l.release()
		if l.refused == 0 {
			return outcome, err
		}
		share = min(4*l.refused, r.budget.size)
	}
}

func (r *Runner) solveWithin(l *loan, j *job.Job) (outcome store.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome, err = result.Failed(j, job.Crashed, fmt.Sprintf("the solver panicked: %v", cause)), nil
		}
	}()

	start := time.Now()
	l.deadline = start.Add(r.timeLimit)
	answer, grade, err := solveAndGrade(l, j, solver.Options{Analyze: j.Analyze, MemoryLimit: r.budget.size})
	elapsed := time.Since(start)

	switch refusal, refused := errors.AsType[*solver.Error](err); {
	case err == nil && answer.Solved:
		outcome = result.Of(j, store.Solved, answer)
	case err == nil:
		outcome = result.Of(j, store.Unsolvable, answer)
	case refused && refusal.Code == solver.MemoryLimit:
		outcome = result.Failed(j, refusal.Code, refusal.Reason)
	case refused:
		outcome = result.Of(j, store.Invalid, solver.Result{Code: refusal.Code, Reason: refusal.Reason})
	case l.Context.Err() != nil || l.refused != 0:
		return store.Result{}, cmp.Or(l.Context.Err(), err)
	default:
		outcome = result.Failed(j, job.TimeLimit, fmt.Sprintf("the search passed its time limit of %v", r.timeLimit))
	}
	if outcome.Status != store.Invalid {
		outcome.Grade = grade
	}
	outcome.SurelyWinnable = outcome.Status == store.Failed && answer.SurelyWinnable
	outcome.SolveTime = elapsed
	return outcome, nil
}

func solveAndGrade(ctx context.Context, j *job.Job, opts solver.Options) (solver.Result, solver.Grade, error) {
	if j.Answer != nil {
		return j.Rules.Solver.Grade(ctx, j.Maze, *j.Answer, opts)
	}
	found, err := j.Rules.Solver.Solve(ctx, j.Maze, opts)
	return found, solver.Grade{}, err
}
