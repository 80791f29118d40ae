package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/internal/tally"
	"github.com/mazeq/mazeq/store"
)

func newRetryCommand(s *servers) *cobra.Command {
	d := dispatch{servers: s, resume: "run the command again"}
	cmd := &cobra.Command{
		Use:   "retry BATCH",
		Short: "Queue a batch's failed jobs again",
		Long: `Queue a batch's failed jobs again. Each new result replaces the failed one.

Jobs that passed a limit need a worker with a higher --time-limit or --memory-limit.`,
		Example: "  mazeq retry --queue big --wait nightly",
		Args:    arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			batch, err := database.Batch(ctx, args[0])
			if err != nil {
				return err
			}
			if batch.Counts.Failed == 0 {
				fmt.Printf("Batch %s has no failed jobs.\n", report.Line(args[0]))
				return nil
			}
			results, err := s.store(ctx)
			if err != nil {
				return err
			}
			if err := d.connect(ctx, d.options.Wait); err != nil {
				return err
			}
			var left tally.Counts
			return cmp.Or(d.send(ctx, failedJobs(ctx, results, args[0], &left), args[0]), d.judge(left))
		}),
	}
	d.addQueueFlags(cmd.Flags())
	return cmd
}

// failedJobs counts in left those that cannot be made again from their rows.
func failedJobs(ctx context.Context, results *store.Store, batch string, left *tally.Counts) job.Source {
	return func(emit func(job.Job) error) error {
		for r, err := range results.Results(ctx, store.Filter{Batch: batch, Status: store.Failed}) {
			if err != nil {
				return err
			}
			j, ok := result.Redo(&r)
			if !ok {
				left.Failed++
				notice(report.Explain(r.ID, "this job cannot be made again from its row; submit it again"))
			} else if err := emit(j); err != nil {
				return err
			}
		}
		return nil
	}
}
