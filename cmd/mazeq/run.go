package main

import (
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"
)

func newRunCommand(s *servers) *cobra.Command {
	var in batchFlags
	var limits solveFlags
	d := dispatch{servers: s, wait: true}
	cmd := &cobra.Command{
		Use:   "run PATH...",
		Short: "Queue, solve and store mazes, and print a summary",
		Long: `Queue the mazes in files and folders, or in standard input for the path -, work
them in this process beside any other workers, and print a summary.`,
		Example: `  mazeq run examples
  mazeq run --batch nightly --rules zelda --fail-unsolvable levels/`,
		Args: arguments(1, -1),
		RunE: s.using(func(ctx context.Context, paths []string) error {
			source, err := in.source(paths)
			if err != nil {
				return err
			}
			if err := d.connect(ctx); err != nil {
				return err
			}
			troubleOnly := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
			w, err := newWorker(s, limits, time.Second, troubleOnly)
			if err != nil {
				return err
			}

			// The worker stops when the jobs are stored, and the wait if the worker fails.
			ctx, stop := context.WithCancelCause(ctx)
			stopped := make(chan struct{})
			go func() { defer close(stopped); stop(w.Run(ctx)) }()
			defer func() { stop(nil); <-stopped }()
			return d.send(ctx, source, in.batch)
		}),
	}
	in.add(cmd.Flags())
	limits.add(cmd.Flags())
	d.addGateFlag(cmd.Flags())
	s.addStreamFlags(cmd.Flags())
	return cmd
}
