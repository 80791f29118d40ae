package worker

import (
	"context"
	"fmt"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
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
func (p pool) solveAlone(ctx context.Context, j *job.Job) (solved job.Result, blamed *db.Attempt, err error) {
	attempt := db.NewAttempt(j)
	defer func() {
		if err != nil { // a stop or a cancel is not a death
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
			defer cancel()
			_ = p.ledger.db.WithdrawAttempt(ctx, attempt)
		}
	}()

	var deaths int
	err = p.ledger.insist(ctx, func() (err error) {
		deaths, err = p.ledger.db.BeginAttempt(ctx, attempt)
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
		return j.Failure(job.Crashed, fmt.Sprintf("%d workers died while solving this job alone", deaths)), &attempt, nil
	}
	solved, err = p.runner.Solve(ctx, j)
	if err != nil {
		return solved, nil, err
	}
	return solved, nil, p.ledger.insist(ctx, func() error { return p.ledger.db.ClearAttempts(ctx, attempt) })
}
