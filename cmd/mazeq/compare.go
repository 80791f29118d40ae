package main

import (
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/report"
)

type compareCommand struct {
	*servers
	json, failWorse bool
}

func newCompareCommand(s *servers) *cobra.Command {
	c := compareCommand{servers: s}
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "List the ids that changed from one batch to another",
		Long: `Match two batches by id, and list each id that changed.

Its change is the first that holds of added, removed, broke (it was solved and is
not), fixed, losable (it now is), longer, shorter and edited.`,
		Example: `  mazeq compare monday tuesday
  mazeq compare --fail-worse main my-branch`,
		Args: arguments(2, 2),
		RunE: s.using(func(ctx context.Context, args []string) error { return c.run(ctx, args[0], args[1]) }),
	}
	cmd.Flags().BoolVar(&c.json, "json", false, "print an object for each id that changed")
	cmd.Flags().BoolVar(&c.failWorse, "fail-worse", false, "exit with 1 if any id broke, became losable or was removed")
	keepFromEnvironment(cmd.Flags(), "json")
	return cmd
}

func (c *compareCommand) run(ctx context.Context, oldBatch, newBatch string) error {
	database, err := c.database(ctx)
	if err != nil {
		return err
	}
	for _, batch := range []string{oldBatch, newBatch} {
		if _, err := database.Batch(ctx, batch); err != nil {
			return err
		}
	}
	counts, err := c.list(database.Compare(ctx, oldBatch, newBatch, ""))
	if err != nil {
		return err
	}
	notice(report.Changes(counts))
	if c.failWorse && counts[db.Broke]+counts[db.Losable]+counts[db.Removed] > 0 {
		return errUnanswered
	}
	return nil
}

// list prints the ids that changed, and counts all of them.
func (c *compareCommand) list(changes iter.Seq2[db.Change, error]) (map[db.Kind]int64, error) {
	appendChange := report.AppendChange
	if c.json {
		appendChange = report.AppendChangeJSON
	}
	out, counts := report.NewSpool(exactOutput()), map[db.Kind]int64{}
	var several int64
	for change, err := range changes {
		if err != nil {
			return nil, err
		}
		counts[change.Kind]++
		if change.HasSeveralRows() {
			several++
		}
		if change.Kind == "" {
			continue
		}
		out.Write(appendChange(out.AvailableBuffer(), change))
		if err := out.FlushIfFull(); err != nil {
			return nil, err
		}
	}
	err := out.Flush()
	if several > 0 {
		notice(fmt.Sprintf("%s had several rows in a batch; the newest was compared", report.Count(several, "id")))
	}
	return counts, err
}
