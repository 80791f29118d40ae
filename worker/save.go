package worker

import (
	"context"
	"fmt"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/internal/tally"
	"github.com/mazeq/mazeq/store"
)

// saveGroup stores the outcomes that are not cancelled, and leaves them in results.
// It returns the counts of every outcome, in order.
func (w writer) saveGroup(ctx context.Context, group []*piece, results *[]store.Result) ([]tally.Counts, error) {
	for {
		cancels := w.cancels.Load()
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

		repeats, err := w.save(ctx, w.results.Fenced(cancels), *results)
		if db.HasNewCancels(err) {
			if err := w.insist(ctx, func() error { return w.readCancels(ctx) }); err != nil {
				return nil, err
			}
			continue
		}
		counts := make([]tally.Counts, outcomes)
		for i, repeat := range repeats {
			counts[places[i]] = result.Count(&(*results)[i])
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
func (w writer) save(ctx context.Context, table *db.Results[store.Result], results []store.Result) (repeats []bool, err error) {
	try := func(results []store.Result) error {
		return w.link.Transfer(ctx, bytesOf(results), func(ctx context.Context) (err error) {
			repeats, err = table.Save(ctx, results)
			return err
		})
	}
	err = w.insist(ctx, func() error { return try(results) })
	if !db.RefusedData(err) {
		return repeats, err
	}
	if half := len(results) / 2; half > 0 {
		first, err := w.save(ctx, table, results[:half])
		if err != nil {
			return nil, err
		}
		second, err := w.save(ctx, table, results[half:])
		return append(first, second...), err
	}
	// A server in trouble can give such an error for every row. So the stand-in
	// counts only if it is taken just after the real result was refused.
	err = w.insist(ctx, func() error {
		refusal := try(results)
		if !db.RefusedData(refusal) {
			return refusal
		}
		standIn := []store.Result{result.Unstorable(&results[0], refusal)}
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

func bytesOf(results []store.Result) (bytes int) {
	const fixed = 256
	for i := range results {
		r := &results[i]
		bytes += fixed + len(r.Maze) + len(r.Route) + len(r.Meta) + len(r.Rules) + len(r.Answer)
	}
	return bytes
}
