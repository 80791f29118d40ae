package db

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5"

	"github.com/mazeq/mazeq/internal/job"
)

// A batch is summed up once each time that it has changed. The summary is kept in
// mazeq.summaries, and in the process too, for a role that may not write there.
type summaries struct {
	sync.Mutex
	byBatch map[string]*keptSummary
}

type keptSummary struct {
	turn chan struct{} // its holder may sum up, while others wait for that
	last atomic.Pointer[Summary]
}

// trueOf returns nil if the batch has changed since.
func (k *keptSummary) trueOf(b Batch) *Summary {
	if s := k.last.Load(); s != nil && s.describes(b) {
		return s
	}
	return nil
}

const mostSummaries = 1000 // in the process

// take waits for the turn at what is kept under a name. The caller must release it.
func (all *summaries) take(ctx context.Context, name string) (*keptSummary, error) {
	kept := all.of(name)
	select {
	case kept.turn <- struct{}{}:
		return kept, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (k *keptSummary) release() { <-k.turn }

func (all *summaries) of(batch string) *keptSummary {
	all.Lock()
	defer all.Unlock()
	if all.byBatch[batch] == nil {
		if all.byBatch == nil || len(all.byBatch) == mostSummaries {
			all.byBatch = map[string]*keptSummary{}
		}
		all.byBatch[batch] = &keptSummary{turn: make(chan struct{}, 1)}
	}
	return all.byBatch[batch]
}

func (s Summary) describes(b Batch) bool {
	return s.Of.Counts == b.Counts && s.Of.UpdatedAt.Equal(b.UpdatedAt)
}

// Summarize describes the whole of a batch, or returns a [NoSuchBatch]. It needs
// only a reader's rights.
func (d *DB) Summarize(ctx context.Context, batch string) (Summary, error) {
	now, err := d.Batch(ctx, batch)
	if err != nil {
		return Summary{}, err
	}
	return d.summaryOf(ctx, now)
}

func (d *DB) summaryOf(ctx context.Context, b Batch) (Summary, error) {
	kept, err := d.summaries.take(ctx, b.Name)
	if err != nil {
		return Summary{}, err
	}
	defer kept.release()
	if s := kept.trueOf(b); s != nil {
		return *s, nil
	}

	s, mayKeep, err := d.storedSummary(ctx, b.Name)
	if err == nil && !s.describes(b) {
		s, err = d.sumUp(ctx, b.Name)
		if err == nil && mayKeep {
			ctx, cancel := briefly(ctx)
			defer cancel()
			// If this fails, the next to ask sums it up again.
			_, _ = d.pool.Exec(ctx, "INSERT INTO mazeq.summaries VALUES ($1, $2) ON CONFLICT (batch) DO UPDATE SET summary = $2", b.Name, s)
		}
	}
	if errors.Is(err, NoSuchBatch(b.Name)) {
		return Summary{}, err
	} else if err != nil {
		return Summary{}, wrap("sum up the batch", err)
	}
	kept.last.Store(&s)
	return s, nil
}

func (d *DB) storedSummary(ctx context.Context, batch string) (s Summary, mayKeep bool, err error) {
	err = d.pool.QueryRow(ctx, `
		SELECT coalesce((SELECT summary FROM mazeq.summaries WHERE batch = $1), '{}'),
			has_table_privilege('mazeq.summaries', 'INSERT') AND NOT current_setting('transaction_read_only')::bool`, batch).Scan(&s, &mayKeep)
	return s, mayKeep, err
}

// IsSummedUp reports whether [DB.Summarize] is known to need no scan.
func (d *DB) IsSummedUp(ctx context.Context, b Batch) bool {
	if d.summaries.of(b.Name).trueOf(b) != nil {
		return true
	}
	s, _, err := d.storedSummary(ctx, b.Name)
	return err == nil && s.describes(b)
}

// fewRows is how many are quicker to count again than to keep a summary of.
const fewRows = 200

// LatestCounts returns the counts that some batches have in mazeq.latest, by name.
func (d *DB) LatestCounts(ctx context.Context, batches []Batch) (map[string]job.Counts, error) {
	latest := map[string]job.Counts{}
	var small []string
	for _, b := range batches {
		if b.Counts.Total() <= fewRows {
			small = append(small, b.Name)
			continue
		}
		s, err := d.summaryOf(ctx, b)
		if err != nil && !errors.Is(err, NoSuchBatch(b.Name)) {
			return nil, err
		}
		latest[b.Name] = s.Counts
	}
	if !slices.ContainsFunc(batches, func(b Batch) bool { return b.Counts.Total() > 0 }) { // there may be no schema yet
		return latest, nil
	}
	err := pgx.BeginTxFunc(ctx, d.pool, pgx.TxOptions{BeginQuery: beginScan}, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, "SELECT batch, "+countRows+" FROM mazeq.ranked_results WHERE batch = ANY($1) AND is_latest GROUP BY 1", small)
		var name string
		var counts job.Counts
		_, err := pgx.ForEachRow(rows, withCounts(&counts, &name), func() error {
			latest[name] = counts
			return nil
		})
		return err
	})
	return latest, wrap("count the latest results", err)
}

// latestOf names a view that has the latest rows of a batch. Where those are all
// its rows, mazeq.results gives the same, and can be read from either end.
func (d *DB) latestOf(ctx context.Context, batch string) (view string, err error) {
	s, err := d.Summarize(ctx, batch)
	if s.ReusedIDs > 0 {
		return "mazeq.latest", err
	}
	return "mazeq.results", err
}
