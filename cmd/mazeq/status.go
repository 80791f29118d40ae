package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/view/report"
)

func newStatusCommand(s *servers) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status [BATCH]",
		Short: "Show the queues, workers and batches, or one batch's summary",
		Example: `  mazeq status
  mazeq status nightly
  mazeq status --json`,
		Args: arguments(0, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			var batch string
			if len(args) > 0 {
				batch = args[0]
			}
			c, err := s.connectForStatus(ctx, args)
			if err != nil {
				return err
			}
			done := slowly("the servers to answer")
			overview, err := c.Overview(ctx, batch)
			done()
			defer slowly("Postgres to sum up the results")()
			switch {
			case err != nil:
				return err
			case asJSON:
				return report.WriteOverviewJSON(exactOutput(), overview)
			case batch == "":
				if overview.Batches, err = c.Latest(ctx, overview.Batches); err != nil {
					return err
				}
				return report.WriteOverview(os.Stdout, overview)
			}
			return printBatch(ctx, c, overview.Batches[0])
		}),
	}
	cmd.Flags().Bool("exact", false, "does nothing: every summary is of the whole batch")
	cmd.Flag("exact").Hidden = true
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one object, with the queues, batches and workers")
	keepFromEnvironment(cmd.Flags(), "json")
	return cmd
}

// connectForStatus needs NATS only when no batch is named.
func (s *servers) connectForStatus(ctx context.Context, args []string) (c control.Control, err error) {
	if len(args) > 0 {
		if err := control.CheckBatch(args[0]); err != nil {
			return c, err
		}
		return s.lookout(ctx)
	}
	if c.Queue, err = s.queue(ctx); err != nil {
		return c, err
	}
	c.DB, err = s.database(ctx)
	return c, err
}

func printBatch(ctx context.Context, c control.Control, batch control.Batch) error {
	if err := report.WritePending(os.Stdout, batch); err != nil || batch.Counts.Total() == 0 {
		return err
	}
	summary, err := c.DB.Summarize(ctx, batch.Name)
	if err != nil {
		return err
	}
	if err := report.WriteSummary(os.Stdout, summary); err != nil {
		return err
	}
	if command := suggestFix(summary, ""); command != "" {
		_, err = fmt.Printf("\nTry:\n  %s\n", command)
	}
	return err
}
