package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

type scoreCommand struct {
	*servers
	by   []string
	json bool
}

func newScoreCommand(s *servers) *cobra.Command {
	c := scoreCommand{servers: s}
	cmd := &cobra.Command{
		Use:   "score BATCH",
		Short: "Give the accuracy of a batch's answers, in all or by model",
		Long: `Count the answers of a batch, and give the share that are correct, with its 95%
Wilson interval and a count of each verdict. An answer that is missing, or has no
verdict, counts as not correct.`,
		Example: `  mazeq score eval
  mazeq score eval --by meta.model --by height --json`,
		Args: arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error { return c.run(ctx, args[0]) }),
	}
	cmd.Flags().StringArrayVar(&c.by, "by", nil, "give a line to each value of `NAME`, a column or a field such as meta.model; may be repeated")
	cmd.Flags().BoolVar(&c.json, "json", false, "print an object for each line")
	keepFromEnvironment(cmd.Flags(), "json")
	return cmd
}

func (c *scoreCommand) run(ctx context.Context, batch string) error {
	for i, name := range c.by { // each becomes a name in an object
		if slices.Contains(c.by[:i], name) {
			return fmt.Errorf("--by has %q twice", name)
		} else if name == "correct" {
			return errors.New("--by correct: every line counts those already; --by verdict gives each verdict a line")
		}
	}
	database, err := c.database(ctx)
	if err != nil {
		return err
	}
	done := slowly("Postgres to count the answers")
	scores, err := database.Scores(ctx, db.Selection{Batch: batch}, c.by)
	done()
	if err != nil {
		return err
	} else if len(scores) == 0 {
		return fmt.Errorf("the batch %q has no answers; if its jobs have them under another name, send it again with --field answer=NAME", batch)
	}
	for i, name := range c.by {
		if !slices.ContainsFunc(scores, func(s db.Score) bool { return s.Group[i].Kind() != 'n' }) {
			notice(fmt.Sprintf("no answer has a value in %q", name))
		}
	}
	if c.json {
		return report.WriteScoresJSON(exactOutput(), c.by, scores)
	}
	return report.WriteScores(os.Stdout, c.by, scores)
}
