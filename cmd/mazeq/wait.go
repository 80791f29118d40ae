package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
)

func newWaitCommand(s *servers) *cobra.Command {
	d := dispatch{servers: s}
	cmd := &cobra.Command{
		Use:   "wait BATCH",
		Short: "Wait for a batch's queued jobs, and print a summary",
		Long: `Wait until the jobs of a batch that have been queued so far have their rows,
whoever sent them, and print a summary. The exit status goes by the newest version
of every id in the batch. With a --fail flag, a batch that has lost jobs to a cancel
fails until an input has been sent to it whole.`,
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
			return d.judgeBatch(ctx, batch, waited)
		}),
	}
	d.addGateFlag(cmd.Flags())
	cmd.Flag("fail-losable").Usage = "exit with 1 unless every maze is solved, and shown to have no trap; the jobs need --analyze"
	return cmd
}

func (d *dispatch) judgeBatch(ctx context.Context, batch string, waited control.Waited) (err error) {
	var gap control.Gap
	if d.fail.Any() {
		if gap, err = d.control.GapAfterWait(ctx, batch); err != nil {
			return err
		}
	}
	if err := d.summarize(ctx, waited.Counts, waited.Deleted); err != nil {
		return err
	}
	var latest job.Counts
	if d.summaries != nil {
		latest = d.summaries[0].Counts
	}
	if d.fail.Any() && (waited.Deleted || d.summaries == nil) {
		gap = control.Deleted
	}
	return cmp.Or(d.judge(latest), refuseGap(batch, gap))
}
