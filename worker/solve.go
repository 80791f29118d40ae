package worker

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/store"
)

// solve runs the pool, a message to a goroutine. Once ctx has ended it starts
// nothing new, and once grace has, it drops what it is solving. Whatever it
// does not pass on is still leased, and is handed back at the end.
func (w *Worker) solve(ctx, grace context.Context, pulled <-chan *delivery, solved chan<- *delivery) {
	var pool errgroup.Group
	pool.SetLimit(w.config.Concurrency)
	for d := range pulled {
		w.pace.took()
		d.room = min(d.Size(), w.roomSize)
		if w.room.Acquire(ctx, d.room) != nil {
			w.leases.drop(d.Message)
			d.HandBack()
			continue
		}
		suspect := d.Deliveries >= suspectDeliveries
		if suspect {
			_ = pool.Wait()
		}
		pool.Go(func() error {
			if ctx.Err() == nil && w.solveMessage(grace, d, suspect) == nil {
				solved <- d
			}
			return nil // what goes wrong with a job is in its row, and never stops the pool
		})
		if suspect {
			_ = pool.Wait()
		}
	}
	_ = pool.Wait()
}

// solveMessage fills in the results. It fails only when ctx ends.
func (w *Worker) solveMessage(ctx context.Context, d *delivery, alone bool) error {
	start := time.Now()
	var jobs []job.Job
	var lost *queue.Lost
	err := w.persist(ctx, func() (err error) {
		jobs, lost, err = d.Jobs(ctx)
		return err
	})
	if err != nil {
		return err
	}
	if d.results = make([]store.Result, len(jobs)); lost != nil {
		d.results = append(d.results, result.Lost(lost.Batch, lost.ID, lost.Digest, lost.Reason))
	}
	for i := range jobs {
		if alone && jobs[i].Fault == nil {
			d.results[i], err = w.solveAlone(ctx, d, &jobs[i])
		} else {
			d.results[i], err = w.runner.Solve(ctx, &jobs[i])
		}
		if err != nil {
			return err
		}
	}
	for i := range d.results {
		d.results[i].Worker, d.results[i].SubmittedAt = w.name, d.SubmittedAt
	}
	w.pace.observe(d.room, time.Since(start), w.config.Concurrency)
	return nil
}
