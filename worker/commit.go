package worker

import (
	"context"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/store"
)

const (
	maxCommitMessages = 1024
	maxCommitBytes    = 8 << 20

	// writeTimeout ends a write to a server that has gone silent.
	writeTimeout = 2 * time.Minute
)

// writers is how many commits may be under way, so that one can be copying
// while another waits for the disk.
func (w *Worker) writers() int { return min(w.config.Concurrency, 4) }

// commit saves whatever is ready as one group, with no timer: a lone job goes
// at once, and under load a group is what was solved during the last commit.
func (w *Worker) commit(ctx context.Context, solved <-chan *delivery) {
	var results []store.Result
	for first := range solved {
		group := takeReady(first, solved)
		for _, d := range group {
			results = append(results, d.results...)
		}
		start := time.Now()
		if w.save(ctx, results) == nil && w.settle(ctx, group, results) == nil {
			w.metrics.committed(results, time.Since(start))
			for _, d := range group {
				w.leases.drop(d.Message)
				d.Ack(ctx)
				w.room.Release(d.room)
			}
		}
		clear(results)
		results = results[:0]
	}
}

func takeReady(first *delivery, solved <-chan *delivery) []*delivery {
	group := []*delivery{first}
	for bytes := first.room; bytes < maxCommitBytes && len(group) < maxCommitMessages; {
		select {
		case d, open := <-solved:
			if !open {
				return group
			}
			group, bytes = append(group, d), bytes+d.room
		default:
			return group
		}
	}
	return group
}

// write persists in a write to Postgres.
func (w *Worker) write(ctx context.Context, try func(context.Context) error) error {
	return w.persist(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, writeTimeout)
		defer cancel()
		return try(ctx)
	})
}

func finalIfRefused(err error) error {
	if db.RefusedData(err) {
		return final{err}
	}
	return err
}

// save stores results, and fails only when ctx ends. EnforceLimits catches the values
// that Postgres is known to refuse. Should it refuse another, halving finds
// the job, which gets an invalid row and harms no neighbour.
func (w *Worker) save(ctx context.Context, results []store.Result) error {
	err := w.write(ctx, func(ctx context.Context) error {
		_, err := w.results.Save(ctx, results)
		return finalIfRefused(err)
	})
	if !db.RefusedData(err) {
		return err
	}
	if half := len(results) / 2; half > 0 {
		if err := w.save(ctx, results[:half]); err != nil {
			return err
		}
		return w.save(ctx, results[half:])
	}
	// A server in trouble can give such an error for every row. So the stand-in
	// counts only if it is taken just after the real result was refused.
	return w.write(ctx, func(ctx context.Context) error {
		_, err := w.results.Save(ctx, results)
		if db.RefusedData(err) {
			standIn := []store.Result{result.Unstorable(&results[0], err)}
			if _, err = w.results.Save(ctx, standIn); err == nil {
				results[0] = standIn[0]
			}
		}
		return err
	})
}

// settle does the bookkeeping for a group whose results are stored.
func (w *Worker) settle(ctx context.Context, group []*delivery, results []store.Result) error {
	var receipts []db.Receipt
	for _, d := range group {
		receipt := db.Receipt{Submission: d.Ticket.Submission, Message: d.Ticket.Message}
		for i := range d.results {
			receipt.Counts = receipt.Plus(result.Count(&results[i]))
		}
		if results = results[len(d.results):]; d.Ticket != (queue.Ticket{}) {
			receipts = append(receipts, receipt)
		}
		for _, attempt := range d.blamed { // so that a retry starts afresh
			if err := w.write(ctx, func(ctx context.Context) error { return w.db.ClearAttempts(ctx, attempt) }); err != nil {
				return err
			}
		}
	}
	return w.write(ctx, func(ctx context.Context) error { return w.db.IssueReceipts(ctx, receipts) })
}
