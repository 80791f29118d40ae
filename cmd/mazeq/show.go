package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

func newShowCommand(s *servers) *cobra.Command {
	var (
		output drawFlags
		row    int
	)
	cmd := &cobra.Command{
		Use:   "show BATCH ID",
		Short: "Draw a stored maze with its route, trap, repair or answer",
		Example: `  mazeq show nightly level-17
  mazeq show nightly level-17 -o level-17.svg
  mazeq show exam question-4 --row 2`,
		Args: arguments(2, 2),
		RunE: s.using(func(ctx context.Context, args []string) error {
			if err := output.check(); err != nil {
				return err
			}
			result, title, err := s.pickResult(ctx, args[0], args[1], max(row, 1))
			if err != nil {
				return err
			}
			if !result.Status.Answered() {
				notice(fmt.Sprintf("%s is %s, so there is nothing to draw: %s", title, result.Status, result.Reason))
				return errUnanswered
			}
			return output.draw(ctx, os.Stdout, title, &result)
		}),
	}
	output.add(cmd.Flags())
	cmd.Flags().Var(positiveInt(&row), "row", "which of the id's rows to draw, counted from the last to be sent (default 1)")
	keepFromEnvironment(cmd.Flags(), "row")
	return cmd
}

// rowsListed is how many rows of an id show offers, from the one that it draws.
const rowsListed = 20

// pickResult returns one row of an id, and lists the others. The title says
// which row it is, so that a picture tells that wherever it is sent.
func (s *servers) pickResult(ctx context.Context, batch, id string, row int) (picked job.Result, title string, err error) {
	database, err := s.database(ctx)
	if err != nil {
		return picked, "", err
	}
	var (
		newest job.Result
		lines  []string
		count  int
	)
	for r, err := range database.Versions(ctx, batch, id) {
		if err != nil {
			return picked, "", err
		}
		count++
		if count == 1 {
			newest = r
		}
		if count == row {
			picked = r
		}
		if count > row-rowsListed/2 && len(lines) < rowsListed {
			lines = append(lines, fmt.Sprintf("%4d  %s", count, describeRow(&r, &newest)))
		}
	}

	title = batch + " / " + id
	switch {
	case count == 0:
		sql := "SELECT id FROM mazeq.results WHERE batch = " + db.Literal(batch)
		return picked, "", fmt.Errorf("the batch %q has no id %q; to list its ids: %s", batch, id, s.suggestion("query", sql))
	case row > count:
		return picked, "", fmt.Errorf("%s has %s, so there is no row %d", title, report.Count(int64(count), "row"), row)
	case count > 1:
		kind := "mazes"
		if newest.Graded() {
			kind = "answers"
		}
		notice(fmt.Sprintf("%d %s have this id, in rows from the last to be sent; this is row %d, and --row picks another", count, kind, row))
		for _, line := range lines {
			notice(line)
		}
		title += fmt.Sprintf(" (row %d of %d%s)", row, count, otherVersion(&picked, &newest))
	}
	return picked, title, nil
}

func describeRow(r, newest *job.Result) string {
	parts := []string{r.SubmittedAt.Format(time.DateTime), string(r.Status)}
	if r.Solved {
		parts[1] += " in " + report.Length(int64(r.Steps), "move", r.Cost, r.MaybeLonger)
	}
	if r.Grade.Verdict != "" {
		parts = append(parts, "answer "+string(r.Grade.Verdict))
	}
	if r.Meta != "" {
		parts = append(parts, fmt.Sprintf("meta %.60s", r.Meta))
	}
	return strings.Join(parts, ", ") + otherVersion(r, newest)
}

func otherVersion(r, newest *job.Result) string {
	if r.MazeHash != newest.MazeHash || r.Rules != newest.Rules {
		return ", another version of the level"
	} else if r.Grading != newest.Grading {
		return ", under another grading"
	}
	return ""
}
