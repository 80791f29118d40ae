package worker

import (
	"context"
	"fmt"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// saveGroup stores the outcomes that are not cancelled, and leaves them in results.
// It returns the counts of every outcome, in order.
func (w writer) saveGroup(ctx context.Context, group []*piece, results *[]job.Result) ([]job.Counts, error) {
	for {
		cancels := w.ledger.cancels.Load()
		var places []int // of each result among the outcomes
		outcomes := 0
		*results = (*results)[:0]
		for _, p := range group {
			for i := range p.outcomes {
				if o := &p.outcomes[i]; o.result.Status != "" && !p.cancelled(o.position, cancels) {
					*results, places = append(*results, o.result), append(places, outcomes)
					(*results)[len(places)-1].Batch = cancels.Destination(o.result.Batch, p.Submission)
				}
				outcomes++
			}
		}

		repeats, err := w.save(ctx, cancels, *results)
		if db.HasNewCancels(err) {
			if err := w.ledger.insist(ctx, func() error { return w.ledger.readCancels(ctx) }); err != nil {
				return nil, err
			}
			continue
		}
		counts := make([]job.Counts, outcomes)
		for i, repeat := range repeats {
			counts[places[i]] = (*results)[i].Counts()
			if repeat {
				counts[places[i]].Repeats = 1
			}
		}
		return counts, err
	}
}

// save stores results. EnforceLimits catches the values that Postgres is known to
// refuse. Should it refuse another, halving finds the job, which gets an invalid
// row and harms no neighbour.
func (w writer) save(ctx context.Context, cancels *db.Cancels, results []job.Result) (repeats []bool, err error) {
	try := func(results []job.Result) error {
		return w.link.Transfer(ctx, bytesOf(results), func(ctx context.Context) (err error) {
			repeats, err = w.ledger.db.SaveFenced(ctx, cancels, results)
			return err
		})
	}
	err = w.ledger.insist(ctx, func() error { return try(results) })
	if !db.RefusedData(err) {
		return repeats, err
	}
	if half := len(results) / 2; half > 0 {
		first, err := w.save(ctx, cancels, results[:half])
		if err != nil {
			return nil, err
		}
		second, err := w.save(ctx, cancels, results[half:])
		return append(first, second...), err
	}
	// A server in trouble can give such an error for every row. So the stand-in
	// counts only if it is taken just after the real result was refused.
	err = w.ledger.insist(ctx, func() error {
		refusal := try(results)
		if !db.RefusedData(refusal) {
			return refusal
		}
		standIn := []job.Result{results[0].Unstorable(refusal)}
		err := try(standIn)
		if err == nil {
			results[0] = standIn[0]
		} else if db.RefusedData(err) {
			return fmt.Errorf("every row is refused: %s", err.Error())
		}
		return err
	})
	return repeats, err
}

func bytesOf(results []job.Result) (bytes int) {
	const fixed = 256
	for i := range results {
		r := &results[i]
		bytes += fixed + len(r.Maze) + len(r.Route) + len(r.Meta) + len(r.Rules) + len(r.Answer) + len(r.Repair.Maze)
	}
	return bytes
}
