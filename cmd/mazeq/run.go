package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/view/report"
	"github.com/mazeq/mazeq/worker"
)

// runGrace is short, since a search that is still going when run ends is not wanted.
const runGrace = 100 * time.Millisecond

func newRunCommand(s *servers) *cobra.Command {
	var in batchFlags
	var limits solveFlags
	d := dispatch{servers: s, options: control.Options{Wait: true, Own: queue.NewOwn()}}
	cmd := &cobra.Command{
		Use:   "run PATH...",
		Short: "Queue, solve and store mazes, and print a summary",
		Long: `Queue the mazes in files and folders, or in standard input for the path -, solve
them in this process, and print a summary.

It works only its own jobs, and starts at once whatever else is queued. Any
workers of the queue help. Ctrl-C cancels the jobs; SIGTERM leaves them queued.`,
		Example: `  mazeq run examples
  mazeq run --batch nightly --replace --rules zelda --fail-unsolvable levels/`,
		Args: arguments(1, -1),
		RunE: s.using(func(ctx context.Context, paths []string) error {
			source, err := d.prepare(ctx, &in, paths)
			if err != nil {
				return err
			}
			troubleOnly := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
			w, err := newWorker(s, limits, runGrace, troubleOnly)
			if err != nil {
				return err
			}

			sent, err := d.sendBeside(ctx, w, source, in.batch)
			if cause := context.Cause(ctx); cause != nil && !errors.Is(cause, errTerminated) {
				if _, notReplaced := errors.AsType[control.NotReplaced](err); notReplaced {
					cause = control.NotReplaced{Batch: in.batch, Cause: cause}
				}
				return d.cancelOwn(context.WithoutCancel(ctx), cause)
			}
			if sent.AllQueued && sent.Stored.Total() >= sent.Queued {
				d.clearOwn(ctx)
			}
			return d.conclude(ctx, sent, err)
		}),
	}
	in.add(cmd.Flags())
	limits.add(cmd.Flags())
	d.addGateFlag(cmd.Flags())
	s.addStreamFlags(cmd.Flags())
	return cmd
}

// sendBeside stops the worker when the jobs are stored, and the wait if the worker fails.
func (d *dispatch) sendBeside(ctx context.Context, w *worker.Worker, source job.Source, batch string) (control.Sent, error) {
	ctx, stop := context.WithCancelCause(ctx)
	stopped := make(chan struct{})
	go func() { defer close(stopped); stop(w.Run(d.options.Own.Only(ctx))) }()
	defer func() { stop(nil); <-stopped }()
	return d.submit(ctx, source, batch)
}

func (d *dispatch) cancelOwn(ctx context.Context, cause error) error {
	defer slowly("the servers to cancel this run's jobs")()
	if err := d.control.CancelSubmission(ctx, d.options.Own.Submission); err != nil {
		return fmt.Errorf("%w, and its jobs may still be queued: %w\nto finish, %s", cause, err, d.resume)
	}
	return fmt.Errorf("%w\nthe jobs that have no row yet are cancelled; to finish, %s", cause, d.resume)
}

// clearOwn also points out jobs that were sent earlier, since run leaves those alone.
func (d *dispatch) clearOwn(ctx context.Context) {
	survey, _ := d.control.Clear(ctx, d.options.Own.Submission) // at worst, a worker finds that they have their rows
	for _, batch := range d.batches {
		if earlier := control.PendingOf(survey, batch).Jobs; earlier > 0 {
			notice(fmt.Sprintf("batch %s also has about %s queued by other commands, for a worker to solve or for: %s",
				batch, report.Count(earlier, "job"), d.suggestion("cancel", batch)))
		}
	}
}
