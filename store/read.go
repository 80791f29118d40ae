package store

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"
)

// A Filter picks results out of one batch. A field left empty matches all.
type Filter struct {
	Batch  string // required
	ID     string
	Status Status
}

// Results yields the results that match, in no set order, as they arrive. It
// ends after the first error.
func (s *Store) Results(ctx context.Context, f Filter) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		rows, _ := s.pool.Query(ctx, `
			SELECT batch, id, coalesce(meta::text, ''), status, coalesce(steps, 0), coalesce(route, ''),
				coalesce(key_order, ''), coalesce(reason_code, ''), coalesce(reason, ''),
				coalesce(reachable_keys, ''), coalesce(blocked_doors, ''), coalesce(reachable_cells, 0),
				wants_analysis, coalesce(needed_keys, ''), coalesce(open_steps, -wants_analysis::int),
				coalesce(maze, ''), coalesce(rules, ''), coalesce(height, 0), coalesce(width, 0),
				coalesce(encode(maze_hash, 'hex'), ''), worker, solve_us, submitted_at, finished_at
			FROM mazeq.result_rows WHERE batch = $1 AND ($2 = '' OR id = $2) AND ($3 = '' OR status = $3)`,
			pgx.QueryExecModeExec, // planned with its values, so that an id uses the index
			f.Batch, f.ID, string(f.Status))
		defer rows.Close()
		for rows.Next() {
			var r Result
			var microseconds int64
			if rows.Scan(&r.Batch, &r.ID, &r.Meta, &r.Status, &r.Steps, &r.Route, &r.KeyOrder, &r.Code, &r.Reason,
				&r.ReachableKeys, &r.BlockedDoors, &r.ReachableCells, &r.Analyze, &r.NeededKeys, &r.OpenSteps,
				&r.Maze, &r.Rules, &r.Height, &r.Width, &r.MazeHash, &r.Worker, &microseconds, &r.SubmittedAt, &r.FinishedAt) != nil {
				break // rows.Err has it
			}
			r.Solved, r.SolveTime = r.Status == Solved, time.Duration(microseconds)*time.Microsecond
			if !yield(r, nil) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(Result{}, fmt.Errorf("read results: %w", err))
		}
	}
}
