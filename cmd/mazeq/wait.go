package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/control"
)

func newWaitCommand(s *servers) *cobra.Command {
	d := dispatch{servers: s}
	cmd := &cobra.Command{
		Use:   "wait BATCH",
		Short: "Wait for a batch's queued jobs, and print a summary",
		Long: `Wait until the jobs of a batch that have been queued so far have their rows,
whoever sent them, and print a summary. The exit status goes by the newest version
of every id in the batch.`,
		Example: "  mazeq wait --fail-unsolvable nightly",
		Args:    arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) (err error) {
			batch := args[0]
			if err := control.CheckBatch(batch); err != nil {
				return err
			}
			if d.control, err = s.control(ctx); err != nil {
				return err
			}
			progress := newMeter("stored")
			d.control.Progress, d.control.Notice = progress.show, control.Seldom(notice)
			waited, err := d.control.Wait(ctx, batch)
			progress.close()
			if err != nil {
				return err
			}
			d.batches = []string{batch}
			if err := d.summarize(ctx, waited.Counts, waited.Deleted); err != nil {
				return err
			}
			return d.judge(waited.Counts.Minus(d.outdated))
		}),
	}
	d.addGateFlag(cmd.Flags())
	cmd.Flag("fail-losable").Usage = "exit with 1 unless every solved maze is shown to have no trap; the jobs need --analyze"
	return cmd
}
