package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"
)

func newMigrateCommand(s *servers) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "migrate",
		Short:   "Create or upgrade the schema, the streams and the queue's consumers",
		Long:    "Create or upgrade the schema, the streams and the queue's consumers. run and worker do so too.",
		Example: "  mazeq migrate --replicas 3 --max-queued 20GiB",
		Args:    arguments(0, 0),
		RunE: s.using(func(ctx context.Context, _ []string) error {
			if err := cmp.Or(s.locateNATS(ctx), s.locateDatabase(ctx)); err != nil {
				return err
			}
			if err := s.migrate(ctx); err != nil {
				return err
			}
			if err := s.ensureQueue(ctx); err != nil {
				return err
			}
			fmt.Printf("The schema and the queue %s are ready.\n", s.queueConfig.Name)
			return nil
		}),
	}
	s.addStreamFlags(cmd.Flags())
	cmd.Flags().Var(byteSize(&s.queueConfig.MaxBytes), "max-queued", "how much the streams hold before submit waits (default: what the streams have, or all that the server allows)")
	return cmd
}

func (s *servers) ensureQueue(ctx context.Context) error {
	q, err := s.queue(ctx)
	if err != nil {
		return err
	}
	return q.EnsureConsumers(ctx)
}
