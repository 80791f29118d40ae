package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/mazeq/mazeq/internal/job"
)

// A Summary describes one batch.
type Summary struct {
	Batch  string
	Counts job.Counts

	// The details may come from only the first Sampled results.
	Sampled int64
	Reasons []struct {
		Status           job.Status
		Code, ID, Reason string
		Count            int64
	}
	Steps []struct{ From, To, Count int64 }

	DuplicateMazes int64
	ReusedIDs      int64
	ReusedID       string // one of them
}

// NoSuchBatch is the error for a batch that has no results.
func NoSuchBatch(batch string) error {
	return fmt.Errorf("the batch %q has no results, or none yet; mazeq status shows the queue and the batches", batch)
}

// BatchCounts returns the counts of a batch that has results.
func BatchCounts(ctx context.Context, pool *pgxpool.Pool, batch string) (c job.Counts, err error) {
	err = pool.QueryRow(ctx, "SELECT solved, unsolvable, invalid, failed FROM mazeq.batches WHERE batch = $1", batch).
		Scan(&c.Solved, &c.Unsolvable, &c.Invalid, &c.Failed)
	if errors.Is(err, pgx.ErrNoRows) {
		return c, NoSuchBatch(batch)
	}
	return c, err
}

const detailsQuery = `
	WITH r AS MATERIALIZED (
		SELECT id, status, steps, reason_code, reason, maze_hash FROM mazeq.results WHERE batch = $1 ORDER BY id LIMIT $2
	), scale AS (
		SELECT min(steps) AS least, max(steps) AS most, (max(steps) - min(steps)) / 8 + 1 AS width FROM r
	), reused AS (
		SELECT id FROM r GROUP BY id HAVING count(*) > 1
	)
	SELECT json_build_object(
		'Sampled', (SELECT count(*) FROM r),
		'Reasons', (SELECT json_agg(x) FROM (
			SELECT reason_code AS code, count(*), min(status) AS status, (min(ARRAY[id, reason]))[1] AS id, (min(ARRAY[id, reason]))[2] AS reason
			FROM r WHERE reason_code IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 6) x),
		'Steps', (SELECT json_agg(x) FROM (
			SELECT "from", least("from" + width - 1, most) AS "to", coalesce(count, 0) AS count
			FROM scale CROSS JOIN generate_series(scale.least, most, width) AS "from"
			LEFT JOIN (SELECT steps - (steps - scale.least) % width AS "from", count(*) FROM r, scale GROUP BY 1) n USING ("from")
			ORDER BY 1) x),
		'DuplicateMazes', (SELECT count(*) - count(DISTINCT maze_hash COLLATE "C") FROM r WHERE status <> 'invalid' AND maze_hash IS NOT NULL),
		'ReusedIDs', (SELECT count(*) FROM reused),
		'ReusedID', (SELECT min(id) FROM reused))`

// Summarize describes a batch. The counts are exact, and the details come from
// at most sample results, or from all if sample is 0.
func Summarize(ctx context.Context, pool *pgxpool.Pool, batch string, sample int64) (Summary, error) {
	counts, err := BatchCounts(ctx, pool, batch)
	if err != nil {
		return Summary{}, err
	}
	var s Summary
	// A plain index scan stops at the limit, and needs no statistics to be chosen.
	const begin = `BEGIN READ ONLY; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_seqscan = off;
		SET LOCAL jit = off; SET LOCAL work_mem = '64MB'`
	err = pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, detailsQuery, batch, cmp.Or(sample, math.MaxInt64)).Scan(&s)
	})
	s.Batch, s.Counts = batch, counts
	return s, err
}

// Outcome lists the counts that are not zero, as in "3 solved, 1 invalid".
func Outcome(c job.Counts) string {
	var parts []string
	for i, n := range []int64{c.Solved, c.Unsolvable, c.Invalid, c.Failed} {
		if n > 0 {
			parts = append(parts, humanize.Comma(n)+[]string{" solved", " unsolvable", " invalid", " failed"}[i])
		}
	}
	return strings.Join(parts, ", ")
}

// Explain puts a job's id before its reason, unless that starts with it already.
func Explain(id, reason string) string {
	if strings.HasPrefix(reason, id+",") || strings.HasPrefix(reason, id+":") {
		return Line(reason)
	}
	return Line(id + ": " + reason)
}

// Write prints the summary.
func (s Summary) Write(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "Batch %s has %s: %s.\n", Line(s.Batch), Count(s.Counts.Total(), "result"), Outcome(s.Counts))
	if s.Sampled < s.Counts.Total() {
		fmt.Fprintf(&b, "The details below cover %s of them; mazeq status --exact covers all.\n", humanize.Comma(s.Sampled))
	}
	if len(s.Reasons) > 0 {
		b.WriteString("\nReasons\n")
	}
	for _, r := range s.Reasons {
		fmt.Fprintf(&b, "  %-15s %*s  e.g. %s\n", Line(r.Code), len(humanize.Comma(s.Reasons[0].Count)), humanize.Comma(r.Count), Explain(r.ID, r.Reason))
	}
	s.writeSteps(&b)
	if s.DuplicateMazes > 0 {
		fmt.Fprintf(&b, "\nDuplicates: %s with the same maze_hash as another.\n", Count(s.DuplicateMazes, "maze"))
	}
	if s.ReusedIDs > 0 {
		fmt.Fprintf(&b, "\nReused ids: %s, such as %s, came with different mazes or rules. Each has a row of its own.\n"+
			"To leave old versions out, use a new --batch, or run mazeq delete on this one first.\n",
			Count(s.ReusedIDs, "id"), Line(s.ReusedID))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (s Summary) writeSteps(b *strings.Builder) {
	if len(s.Steps) == 0 {
		return
	}
	var most int64
	for _, bin := range s.Steps {
		most = max(most, bin.Count)
	}
	b.WriteString("\nSteps\n")
	digits := len(fmt.Sprint(s.Steps[len(s.Steps)-1].To))
	for _, bin := range s.Steps {
		bar := strings.Repeat("█", int((30*bin.Count+most-1)/most))
		line := fmt.Sprintf("  %*d to %*d  %*s %s", digits, bin.From, digits, bin.To, len(humanize.Comma(most)), humanize.Comma(bin.Count), bar)
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}
