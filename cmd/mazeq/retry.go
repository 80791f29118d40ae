package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/store"
)

func newRetryCommand(s *servers) *cobra.Command {
	d := dispatch{servers: s}
	cmd := &cobra.Command{
		Use:   "retry BATCH",
		Short: "Queue a batch's failed jobs again",
		Long: `Queue a batch's failed jobs again. Each new result replaces the failed one.

Jobs that passed a limit need a worker with a higher --time-limit or --memory-limit.`,
		Example: "  mazeq retry --queue big --wait nightly",
		Args:    arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			pool, err := s.pool(ctx)
			if err != nil {
				return err
			}
			counts, err := report.BatchCounts(ctx, pool, args[0])
			if err != nil {
				return err
			}
			if counts.Failed == 0 {
				fmt.Printf("Batch %s has no failed jobs.\n", report.Line(args[0]))
				return nil
			}
			db, err := s.store(ctx)
			if err != nil {
				return err
			}
			if err := d.connect(ctx); err != nil {
				return err
			}
			return d.send(ctx, failedJobs(ctx, db, args[0]), args[0])
		}),
	}
	d.addWaitFlag(cmd.Flags())
	return cmd
}

func failedJobs(ctx context.Context, db *store.Store, batch string) job.Source {
	return func(emit func(job.Job) error) error {
		for r, err := range db.Results(ctx, store.Filter{Batch: batch, Status: store.Failed}) {
			if err != nil {
				return err
			}
			if r.Maze == "" {
				notice(report.Explain(r.ID, r.Reason))
				continue
			}
			rules, err := job.ParseRules(r.Rules)
			if err != nil {
				return err
			}
			if err := emit(job.Job{Batch: r.Batch, ID: r.ID, Maze: r.Maze, Rules: rules, Meta: r.Meta, Analyze: r.Analyze}); err != nil {
				return err
			}
		}
		return nil
	}
}
