package main

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/job"
)

// batchFlags say which jobs to queue.
type batchFlags struct {
	inputFlags
	batch string
}

func (f *batchFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.batch, "batch", "", "the batch's `name`; give it again to resume (default: a new one)")
	f.inputFlags.add(flags)
}

func (f *batchFlags) source(paths []string) (job.Source, error) {
	if f.batch == "" {
		f.batch = time.Now().Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
	}
	if fault := job.CheckName("batch", f.batch); fault != nil {
		return nil, errors.New("--batch: " + fault.Reason)
	}
	return f.inputFlags.source(paths, f.batch)
}

func newSubmitCommand(s *servers) *cobra.Command {
	var in batchFlags
	d := dispatch{servers: s}
	cmd := &cobra.Command{
		Use:   "submit PATH...",
		Short: "Queue mazes for workers to solve",
		Long: `Queue the mazes in files and folders, or in standard input for the path -.

It needs only NATS, unless it waits. A job sent twice gets one row, so to resume
after an interruption, run it again with the same --batch.`,
		Example: `  mazeq submit --batch nightly levels/
  mazeq gen --count 100000 | mazeq submit --wait -`,
		Args: arguments(1, -1),
		RunE: s.using(func(ctx context.Context, paths []string) error {
			if err := d.refuseWithoutWait(); err != nil && !d.wait {
				return err
			}
			source, err := in.source(paths)
			if err != nil {
				return err
			}
			if err := d.connect(ctx); err != nil {
				return err
			}
			return d.send(ctx, source, in.batch)
		}),
	}
	in.add(cmd.Flags())
	d.addWaitFlag(cmd.Flags())
	d.addGateFlag(cmd.Flags())
	s.addStreamFlags(cmd.Flags())
	return cmd
}
