package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/store"
)

// summarySample is as many results as Postgres can describe in a moment.
const summarySample = 100_000

func newStatusCommand(s *servers) *cobra.Command {
	var exact bool
	cmd := &cobra.Command{
		Use:   "status [BATCH]",
		Short: "Show the queue's depth and each batch's counts, or one batch's summary",
		Example: `  mazeq status
  mazeq status nightly`,
		Args: arguments(0, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			if len(args) == 0 {
				return s.printOverview(ctx)
			}
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			sample := int64(summarySample)
			if exact {
				sample = 0
			}
			summary, err := database.Summarize(ctx, args[0], sample)
			if err != nil {
				return err
			}
			return report.WriteSummary(os.Stdout, summary)
		}),
	}
	cmd.Flags().BoolVar(&exact, "exact", false, "take the details from the whole of a large batch, not from a sample")
	return cmd
}

func (s *servers) printOverview(ctx context.Context) error {
	q, err := s.queue(ctx)
	if err != nil {
		return err
	}
	depths, err := q.Depths(ctx)
	if err != nil {
		return err
	}
	for _, d := range depths {
		idle := ""
		if d.Waiting > 0 && d.Leased == 0 && !d.Asking {
			idle = "; no worker is pulling"
		}
		fmt.Printf("Queue %s: %s waiting, %d being worked%s.\n", report.Line(d.Name), report.Count(int64(d.Waiting), "message"), d.Leased, idle)
	}
	database, err := s.database(ctx)
	if err != nil {
		return err
	}
	batches, err := database.Batches(ctx)
	if err != nil {
		return err
	}
	fmt.Println()
	return report.WriteBatches(os.Stdout, batches)
}

// suggestNext prints commands that look further into a batch.
func (s *servers) suggestNext(summary db.Summary) {
	sql := "SELECT id, status, steps, reason FROM mazeq.results WHERE batch = " + report.SQLString(summary.Batch) + " ORDER BY steps DESC LIMIT 20"
	fmt.Printf("Try:\n  %s\n", s.suggestion("query "+report.ShellWord(sql)))
	for _, r := range summary.Reasons {
		if r.Status == string(store.Unsolvable) {
			fmt.Printf("  %s\n", s.suggestion("show "+report.ShellWord(summary.Batch)+" "+report.ShellWord(r.ID)))
			return
		}
	}
}
