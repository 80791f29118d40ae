package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/report"
)

func newDeleteCommand(s *servers) *cobra.Command {
	return &cobra.Command{
		Use:     "delete BATCH",
		Short:   "Remove a batch's results",
		Long:    "Remove a batch's results. Jobs of it that are still queued, or sent again, are stored afresh.",
		Example: "  mazeq delete nightly",
		Args:    arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			deleted, err := database.Delete(ctx, args[0])
			if err != nil {
				return err
			}
			if deleted.Total() == 0 {
				return db.NoSuchBatch(args[0])
			}
			fmt.Printf("Deleted %s of batch %s.\n", report.Count(deleted.Total(), "result"), report.Line(args[0]))
			return nil
		}),
	}
}
