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
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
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
			if olderThan > 0 {
				return s.deleteOlderThan(ctx, olderThan)
			}
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			return s.deleteBatch(ctx, database, args[0])
		}),
	}
	age := checked[time.Duration]{&olderThan, "duration", "30d or 12h", parseAge, time.Duration.String}
	cmd.Flags().Var(age, "older-than", "remove every batch that was last updated longer ago than this, such as 30d or 12h, and has no jobs queued")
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

func (s *servers) deleteOlderThan(ctx context.Context, age time.Duration) error {
	c, err := s.witness(ctx)
	if err != nil {
		return err
	}
	found := false
	err = c.DeleteOlderThan(ctx, age, func(b db.Batch, deleted bool) {
		if found = true; deleted {
			printDeleted(b.Name, b.Counts)
		} else {
			fmt.Printf("Kept batch %s, which has jobs queued; to drop them: %s\n", report.Line(b.Name), s.suggestion("cancel", b.Name))
		}
	})
	if err == nil && !found {
		fmt.Println("No batch is that old.")
	}
	return err
}

func printDeleted(batch string, deleted job.Counts) {
	fmt.Printf("Deleted %s of batch %s.\n", report.Count(deleted.Total(), "result"), report.Line(batch))
}
