package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/view/report"
)

func newCancelCommand(s *servers) *cobra.Command {
	return &cobra.Command{
		Use:   "cancel BATCH",
		Short: "Drop a batch's queued jobs, and stop those being solved",
		Long: `Drop the jobs of a batch that have been queued so far, in every queue, and stop
those being solved. They get no rows. The rows that it has already stay, and jobs
that are sent later under the same name are solved.`,
		Example: "  mazeq cancel nightly",
		Args:    arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			batch := args[0]
			if err := control.CheckBatch(batch); err != nil {
				return err
			}
			c, err := s.control(ctx)
			if err != nil {
				return err
			}
			done := slowly("the servers to cancel batch " + batch)
			pending, err := c.Cancel(ctx, batch)
			done()
			switch name := report.Line(batch); {
			case err != nil:
				return err
			case pending.Jobs > 0:
				fmt.Printf("Cancelled batch %s, which had about %s left.\n", name, report.Count(pending.Jobs, "job"))
			case pending.MaybeMore:
				fmt.Printf("Cancelled any jobs of batch %s that are queued.\n", name)
			default:
				fmt.Printf("Batch %s has no queued jobs.\n", name)
			}
			return nil
		}),
	}
}
