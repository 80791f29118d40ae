package worker

import (
	"context"
	"fmt"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/store"
)

// A message that keeps coming back may hold a job that kills its worker, by
// exhausting the machine's memory for instance. It may just as well have met
// outages and restarts, so the count of deliveries only makes it a suspect. Its
// jobs are then solved one at a time with the pool empty, and a job is failed
// for the deaths that happen while it alone is running.
const (
	suspectDeliveries = 3
	fatalDeaths       = 3
)

// solveAlone also returns the attempt at a job that it fails, to be cleared once that is stored.
func (p pool) solveAlone(ctx context.Context, j *job.Job) (solved store.Result, blamed *db.Attempt, err error) {
	attempt := db.NewAttempt(j)
	defer func() {
		if err != nil { // a stop or a cancel is not a death
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
			defer cancel()
			_ = p.db.WithdrawAttempt(ctx, attempt)
		}
	}()

	var deaths int
	err = p.insist(ctx, func() (err error) {
		deaths, err = p.db.BeginAttempt(ctx, attempt)
		return err
	})
	switch {
	case db.RefusedData(err): // its row will say why
		solved, err = p.runner.Solve(ctx, j)
		return solved, nil, err
	case err != nil:
		return solved, nil, err
	case deaths >= fatalDeaths:
		p.log.Error("a job keeps killing its worker", "batch", j.Batch, "id", j.ID)
		return result.Failed(j, job.Crashed, fmt.Sprintf("%d workers died while solving this job alone", deaths)), &attempt, nil
	}
	solved, err = p.runner.Solve(ctx, j)
	if err != nil {
		return solved, nil, err
	}
	return solved, nil, p.insist(ctx, func() error { return p.db.ClearAttempts(ctx, attempt) })
}
