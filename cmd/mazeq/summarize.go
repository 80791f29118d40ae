package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

// summarize describes the batches of some stored jobs. Rows were deleted meanwhile
// if the caller has seen that, or if the batches lack some that the jobs added.
func (d *dispatch) summarize(ctx context.Context, stored job.Counts, deleted bool) error {
	defer slowly("Postgres to sum up the results")()
	if stored.Repeats > 0 {
		fmt.Println(report.Repeats(stored.Repeats))
	}
	if len(d.batches) > listedBatches {
		fmt.Printf("The jobs are in many batches: %s.\n\nTry:\n  %s\n", report.Outcome(stored), d.suggestion("status"))
		return nil
	}
	var last db.Summary
	var rows int64
	for _, batch := range d.batches {
		summary, err := d.control.DB.Summarize(ctx, batch)
		if errors.Is(err, db.NoSuchBatch(batch)) {
			fmt.Printf("Batch %s has no results.\n", report.Line(batch))
			deleted = true
			continue
		} else if err != nil {
			return err
		}
		if err := report.WriteSummary(os.Stdout, summary); err != nil {
			return err
		}
		fmt.Println()
		last, rows = summary, rows+summary.Of.Counts.Total()
		d.summaries = append(d.summaries, summary)
	}
	if deleted || rows < stored.Total()-stored.Repeats {
		fmt.Print("Some results were deleted while this command waited, and are not counted above.\n\n")
	}
	if rows > 0 {
		d.suggestNext(last, d.inputs)
	}
	return nil
}

// suggestNext prints commands that look further into a batch.
func (s *servers) suggestNext(summary db.Summary, inputs string) {
	sql := "SELECT id, status, steps, reason FROM mazeq.latest WHERE batch = " + db.Literal(summary.Of.Name) + " ORDER BY steps DESC NULLS LAST LIMIT 20"
	fmt.Printf("Try:\n  %s\n", s.suggestion("query", sql))
	if summary.Counts.Answers > 0 {
		fmt.Printf("  %s\n", s.suggestion("score", summary.Of.Name))
	}
	for _, r := range summary.Reasons {
		if r.Status == string(job.Unsolvable) {
			fmt.Printf("  %s\n", s.suggestion("show", summary.Of.Name, r.ID))
			break
		}
	}
	if command := suggestFix(summary, inputs); command != "" {
		fmt.Printf("  %s\n", command)
	}
	fmt.Printf("  %s\n", s.suggestion("serve"))
}
