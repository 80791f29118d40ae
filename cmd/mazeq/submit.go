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
	"github.com/mazeq/mazeq/internal/report"
)

// batchFlags say which jobs to queue.
type batchFlags struct {
	inputFlags
	batch   string
	replace bool
}

func (f *batchFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.batch, "batch", "", "the batch's `name`; give it again to resume (default: a new one)")
	flags.BoolVar(&f.replace, "replace", false, "first cancel and delete the batch, so that it holds only this input")
	keepFromEnvironment(flags, "replace")
	f.inputFlags.add(flags)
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
	source, err := in.source(paths, in.batch)
	if err != nil {
		return nil, err
	}
	if err := d.connect(ctx, d.options.Wait || in.replace); err != nil || !in.replace {
		return source, err
	}
	return d.replacing(ctx, in.batch, source), nil
}

// replacing empties a batch just before its first job is sent, so that an input
// with nothing to put in its place costs no result.
func (d *dispatch) replacing(ctx context.Context, batch string, source job.Source) job.Source {
	return func(emit func(job.Job) error) error {
		emptied := false
		err := source(func(j job.Job) error {
			if !emptied && j.Batch == batch {
				emptied = true
				if err := d.empty(ctx, batch); err != nil {
					return err
				}
			}
			return emit(j)
		})
		if !emptied {
			notice(fmt.Sprintf("--replace: the input has no job for batch %s, so that is left as it was", batch))
		}
		return err
	}
}

func (d *dispatch) empty(ctx context.Context, batch string) error {
	if _, err := cancelBatch(ctx, d.control, batch); err != nil {
		return err
	}
	defer slowly("Postgres to delete the old results")()
	deleted, err := d.control.DB.Delete(ctx, batch)
	if deleted.Total() > 0 {
		notice(fmt.Sprintf("deleted %s of batch %s", report.Count(deleted.Total(), "old result"), batch))
	}
	return err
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
