package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/report"
)

type compareCommand struct {
	*servers
	json, failWorse bool

	analyzed   bool // the old batch
	worse      int64
	firstWorse []string
}

func newCompareCommand(s *servers) *cobra.Command {
	c := compareCommand{servers: s}
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "List the ids that changed from one batch to another",
		Long: `Match two batches by id, and list each id that changed.

Its change is the first that holds of added, removed, broke (it was solved and is
not), fixed, losable (it now is), longer, shorter (both by cost) and edited.`,
		Example: `  mazeq compare monday tuesday
  mazeq compare --fail-worse main my-branch`,
		Args: arguments(2, 2),
		RunE: s.using(func(ctx context.Context, args []string) error { return c.run(ctx, args[0], args[1]) }),
	}
	cmd.Flags().BoolVar(&c.json, "json", false, "print an object for each id that changed")
	cmd.Flags().BoolVar(&c.failWorse, "fail-worse", false, "exit with 1 if any id was removed or has a fault that it did not have, or if that is not known")
	keepFromEnvironment(cmd.Flags(), "json")
	return cmd
}

func (c *compareCommand) run(ctx context.Context, oldBatch, newBatch string) error {
	database, err := c.database(ctx)
	if err != nil {
		return err
	}
	var gaps error
	if c.failWorse {
		gaps = c.refuseGaps(ctx, oldBatch, newBatch)
	}
	old, err := database.Batch(ctx, oldBatch)
	if err == nil {
		_, err = database.Batch(ctx, newBatch)
	}
	if err != nil {
		return err
	}
	c.analyzed = old.Counts.Losable+old.Counts.Unlosable > 0
	counts, err := c.list(database.Compare(ctx, oldBatch, newBatch, ""))
	if err != nil {
		return err
	}
	notice(report.Changes(counts))
	if c.worse == 0 {
		return gaps
	}
	for _, line := range c.firstWorse {
		notice("--fail-worse: " + line)
	}
	if more := c.worse - int64(len(c.firstWorse)); more > 0 {
		notice("--fail-worse: and " + report.Count(more, "more id"))
	}
	return errUnanswered
}

func (c *compareCommand) refuseGaps(ctx context.Context, batches ...string) (refusal error) {
	witness, err := c.witness(ctx)
	defer slowly("NATS to say which jobs are queued")()
	for i := 0; i < len(batches) && err == nil; i++ {
		var gap control.Gap
		gap, err = witness.GapIn(ctx, batches[i])
		refusal = cmp.Or(refuseGap(batches[i], gap), refusal)
	}
	if err != nil {
		return fmt.Errorf("--fail-worse cannot tell whether the batches are complete: %w", err)
	}
	return refusal
}

// list prints the ids that changed, and counts all of them.
func (c *compareCommand) list(changes iter.Seq2[db.Change, error]) (map[db.Kind]int64, error) {
	appendChange := report.AppendChange
	if c.json {
		appendChange = report.AppendChangeJSON
	}
	out, counts := report.NewSpool(exactOutput()), map[db.Kind]int64{}
	var reused int64
	for change, err := range changes {
		if err != nil {
			return nil, err
		}
		counts[change.Kind]++
		if change.HasEarlierVersions() {
			reused++
		}
		if how := control.Worse(change, c.analyzed); c.failWorse && how != "" {
			if c.worse++; c.worse <= listedFaults {
				c.firstWorse = append(c.firstWorse, change.ID+": "+how)
			}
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
	if reused > 0 {
		notice(fmt.Sprintf("%s had several versions in a batch; the newest was compared", report.Count(reused, "id")))
	}
	return counts, err
}
