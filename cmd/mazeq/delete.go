package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/internal/tally"
)

func newDeleteCommand(s *servers) *cobra.Command {
	var olderThan time.Duration
	cmd := &cobra.Command{
		Use:   "delete BATCH",
		Short: "Remove a batch's results, or those of all old batches",
		Long:  "Remove a batch's results. Jobs of it that are still queued, or sent again, are stored afresh;\nmazeq cancel drops the queued ones.",
		Example: `  mazeq delete nightly
  mazeq delete --older-than 30d`,
		Args: arguments(0, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			if (len(args) == 1) == (olderThan > 0) {
				return errors.New("give either a batch or an age; the form is: mazeq delete BATCH, or mazeq delete --older-than 30d")
			}
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			if olderThan > 0 {
				return s.deleteOlderThan(ctx, database, olderThan)
			}
			return s.deleteBatch(ctx, database, args[0])
		}),
	}
	age := checked[time.Duration]{&olderThan, "duration", "30d or 12h", parseAge, time.Duration.String}
	cmd.Flags().Var(age, "older-than", "remove every batch that was last updated longer ago than this, such as 30d or 12h")
	keepFromEnvironment(cmd.Flags(), "older-than")
	return cmd
}

// parseAge is time.ParseDuration with days, as in 30d or 1d12h.
func parseAge(text string) (time.Duration, error) {
	days, rest, hasDays := strings.Cut(text, "d")
	if !hasDays {
		return time.ParseDuration(text)
	}
	n, err := strconv.ParseFloat(days, 64)
	if err != nil {
		return 0, err
	}
	return time.ParseDuration(strconv.FormatFloat(24*n, 'f', -1, 64) + "h" + rest)
}

func (s *servers) deleteBatch(ctx context.Context, database *db.DB, batch string) error {
	done := slowly("Postgres to delete the results")
	deleted, err := database.Delete(ctx, batch)
	done()
	if err != nil {
		return err
	}
	defer s.noticeQueued(ctx, batch)
	if deleted.Total() == 0 {
		return db.NoSuchBatch(batch)
	}
	printDeleted(batch, deleted)
	return nil
}

func (s *servers) deleteOlderThan(ctx context.Context, database *db.DB, age time.Duration) error {
	var batches []string
	err := database.DeleteOlderThan(ctx, age, func(batch string, deleted tally.Counts) {
		batches = append(batches, batch)
		printDeleted(batch, deleted)
	})
	if err == nil && batches == nil {
		fmt.Println("No batch is that old.")
	} else {
		s.noticeQueued(ctx, batches...)
	}
	return err
}

func printDeleted(batch string, deleted tally.Counts) {
	fmt.Printf("Deleted %s of batch %s.\n", report.Count(deleted.Total(), "result"), report.Line(batch))
}
