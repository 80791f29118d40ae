package job

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"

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
	memory    int64
	budget    *semaphore.Weighted
}

// NewRunner returns a Runner whose searches share memory bytes.
func NewRunner(timeLimit time.Duration, memory int64) *Runner {
	return &Runner{timeLimit, memory, semaphore.NewWeighted(memory)}
}

// Solve returns the result of a vetted job. Whatever goes wrong with the job
// is in the result: the only error is that of ctx.
//
// A search first gets the share of the budget that its size calls for, which
// is enough for up to six kinds of key. One that outgrows its share starts
// again with the whole budget, so whether a job fails never depends on which
// others happened to run beside it.
func (r *Runner) Solve(ctx context.Context, j *Job) (Result, error) {
	if j.Fault != nil {
		return j.conclude(Invalid, solver.Result{Code: j.Fault.Code, Reason: j.Fault.Reason}), nil
	}
	share := min(r.memory, 4<<20+24*int64(len(j.Maze)))
	result, err := r.solveWithin(ctx, j, share)
	if err == nil && result.Code == solver.MemoryLimit && share < r.memory {
		return r.solveWithin(ctx, j, r.memory)
	}
	return result, err
}

func (r *Runner) solveWithin(ctx context.Context, j *Job, memory int64) (result Result, err error) {
	if err := r.budget.Acquire(ctx, memory); err != nil {
		return Result{}, err
	}
	defer r.budget.Release(memory)
	defer func() {
		if cause := recover(); cause != nil {
			result, err = j.FailedResult(Crashed, fmt.Sprintf("the solver panicked: %v", cause)), nil
		}
	}()

	start := time.Now()
	limited := &polledDeadline{ctx, start.Add(r.timeLimit)}
	answer, err := j.Rules.Solver.Solve(limited, j.Maze, solver.Options{Analyze: j.Analyze, MemoryLimit: memory})
	elapsed := time.Since(start)

	switch refusal, refused := errors.AsType[*solver.Error](err); {
	case err == nil && answer.Solved:
		result = j.conclude(Solved, answer)
	case err == nil:
		result = j.conclude(Unsolvable, answer)
	case refused && refusal.Code == solver.MemoryLimit:
		result = j.FailedResult(refusal.Code, refusal.Reason)
	case refused:
		result = j.conclude(Invalid, solver.Result{Code: refusal.Code, Reason: refusal.Reason})
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	default:
		result = j.FailedResult(TimeLimit, fmt.Sprintf("the search passed its time limit of %v", r.timeLimit))
	}
	result.SolveTime = elapsed
	return result, nil
}

// A polledDeadline adds a deadline to Err alone, which is all that the solver
// reads. A real timer would cost a twentieth of a typical solve.
type polledDeadline struct {
	context.Context
	deadline time.Time
}

func (d *polledDeadline) Err() error {
	if time.Until(d.deadline) < 0 {
		return context.DeadlineExceeded
	}
	return d.Context.Err()
}
