package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

// batchFlags say which jobs to queue.
type batchFlags struct {
	inputFlags
	batch   string
	replace bool
}

func (f *batchFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.batch, "batch", "", "the batch's `name`; give it again to resume (default: a new one)")
	flags.BoolVar(&f.replace, "replace", false, "leave only this input in the batch, once all of it is queued and if it has a valid job")
	keepFromEnvironment(flags, "replace")
	f.inputFlags.add(flags)
	f.addQuestionFlags(flags)
}

// prepare checks the input's paths, and only then connects.
func (d *dispatch) prepare(ctx context.Context, in *batchFlags, paths []string) (job.Source, error) {
	if in.replace && in.batch == "" {
		return nil, errors.New("--replace needs --batch, to name the batch that it replaces")
	}
	in.batch = cmp.Or(in.batch, time.Now().Format("20060102-150405-")+strings.ToLower(rand.Text()[:4]))
	if err := control.CheckBatch(in.batch); err != nil {
		return nil, fmt.Errorf("--batch: %w", err)
	}
	d.resume = "run the command again with --batch " + report.ShellWord(in.batch)
	d.inputs = in.spell(paths)
	source, err := in.source(paths, in.batch)
	if err != nil {
		return nil, err
	}
	if in.replace {
		d.options.Replace = in.batch
	}
	return source, d.connect(ctx, d.options.Wait || in.replace)
}

func newSubmitCommand(s *servers) *cobra.Command {
	var in batchFlags
	d := dispatch{servers: s}
	cmd := &cobra.Command{
		Use:   "submit PATH...",
		Short: "Queue mazes for workers to solve",
		Long: `Queue the mazes in files and folders, or in standard input for the path -.

It needs only NATS, unless it waits or replaces. A job sent twice gets one row, so
to resume after an interruption, run it again with the same --batch.`,
		Example: `  mazeq submit --batch nightly levels/
  mazeq gen --count 100000 | mazeq submit --wait -`,
		Args: arguments(1, -1),
		RunE: s.using(func(ctx context.Context, paths []string) error {
			if err := d.refuseWithoutWait(); err != nil && !d.options.Wait {
				return err
			}
			source, err := d.prepare(ctx, &in, paths)
			if err != nil {
				return err
			}
			return d.send(ctx, source, in.batch)
		}),
	}
	in.add(cmd.Flags())
	d.addQueueFlags(cmd.Flags())
	d.addGateFlag(cmd.Flags())
	s.addStreamFlags(cmd.Flags())
	return cmd
}
