package worker

import (
	"context"
	"fmt"
	"time"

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

func (w *Worker) solveAlone(ctx context.Context, d *delivery, j *job.Job) (solved store.Result, err error) {
	attempt := db.NewAttempt(j)
	defer func() {
		if err != nil { // a shutdown is not a death
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
			defer cancel()
			_ = w.db.WithdrawAttempt(ctx, attempt)
		}
	}()

	var deaths int
	err = w.persist(ctx, func() (err error) {
		deaths, err = w.db.BeginAttempt(ctx, attempt)
		return finalIfRefused(err)
	})
	switch {
	case db.RefusedData(err):
		return w.runner.Solve(ctx, j) // its row will say why
	case err != nil:
		return solved, err
	case deaths >= fatalDeaths:
		w.log.Error("a job keeps killing its worker", "batch", j.Batch, "id", j.ID)
		d.blamed = append(d.blamed, attempt)
		return result.Failed(j, job.Crashed, fmt.Sprintf("%d workers died while solving this job alone", deaths)), nil
	}
	if solved, err = w.runner.Solve(ctx, j); err != nil {
		return solved, err
	}
	return solved, w.persist(ctx, func() error { return w.db.ClearAttempts(ctx, attempt) })
}
