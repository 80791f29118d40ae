package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

func newRetryCommand(s *servers) *cobra.Command {
	d := dispatch{servers: s, options: control.Options{Retry: true}, resume: "run the command again"}
	cmd := &cobra.Command{
		Use:   "retry BATCH",
		Short: "Queue a batch's failed jobs again",
		Long: `Queue a batch's failed jobs again. Each new result replaces the failed one.
Earlier versions of an id are left alone.

Jobs that passed a limit need a worker with a higher --time-limit or --memory-limit.`,
		Example: "  mazeq retry --queue big --wait nightly",
		Args:    arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			latest, err := database.Summarize(ctx, args[0])
			if err != nil {
				return err
			}
			if latest.Counts.Failed == 0 {
				fmt.Printf("Batch %s has no failed jobs.\n", report.Line(args[0]))
				return nil
			}
			if err := d.connect(ctx, d.options.Wait); err != nil {
				return err
			}
			var left job.Counts
			jobs := control.FailedJobs(ctx, database, args[0], func(id string) {
				left.Failed++
				notice(report.Explain(id, "this job cannot be made again from its row; submit it again"))
			})
			return cmp.Or(d.send(ctx, jobs, args[0]), d.judge(left))
		}),
	}
	d.addQueueFlags(cmd.Flags())
	return cmd
}
