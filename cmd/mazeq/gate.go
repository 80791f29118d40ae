package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/view/report"
)

// gate decides the exit status from the outcome.
type gate struct{ fail control.Gate }

func (g *gate) addGateFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&g.fail.Unsolvable, "fail-unsolvable", false, "exit with 1 if any maze is unsolvable")
	flags.BoolVar(&g.fail.Losable, "fail-losable", false, "exit with 1 unless every maze is solved, and shown to have no trap; implies --analyze")
	flags.BoolVar(&g.fail.Wrong, "fail-wrong", false, "exit with 1 unless there are answers, and each is correct")
}

// refuseWithoutWait is for a command that will not see the results.
func (g *gate) refuseWithoutWait() error {
	switch {
	case g.fail.Unsolvable:
		return errors.New("--fail-unsolvable needs --wait")
	case g.fail.Losable:
		return errors.New("--fail-losable needs --wait")
	case g.fail.Wrong:
		return errors.New("--fail-wrong needs --wait")
	}
	return nil
}

// objection says why the gate stops at a solved maze, or returns "".
func (g *gate) objection(r *job.Result) string {
	if !g.fail.Losable {
		return ""
	}
	switch c := r.Counts(); {
	case c.MaybeLosable() > 0:
		return "finding out whether it can be lost passed a limit"
	case c.Losable > 0 && r.TrapRoute != "":
		return fmt.Sprintf("it can be lost in %s: %.200s; %s", report.Count(int64(r.TrapSteps), "move"), r.TrapRoute, r.TrapReason)
	case c.Losable > 0:
		return "it can be lost"
	}
	return ""
}

// faultWords have %s for the count of a noun. The faults that are left out show in any output.
var faultWords = map[control.Fault]struct{ sentence, noun string }{
	control.Unwinnable:   {"--fail-losable: %s cannot be won at all", "maze"},
	control.Losable:      {"--fail-losable: %s can be lost", "maze"},
	control.MaybeLosable: {"--fail-losable: for %s it is not known whether play can be lost", "solved maze"},
	control.Incorrect:    {"--fail-wrong: %s had no verdict that is correct", "answer"},
	control.NoAnswers:    {"--fail-wrong: no job has an answer; if they have it under another name, give --field answer=NAME", ""},
}

func (g *gate) judge(c job.Counts, batches ...db.Summary) error {
	findings := g.fail.Judge(c, batches...)
	for _, f := range findings {
		if words, found := faultWords[f.Fault]; found {
			notice(strings.Replace(words.sentence, "%s", report.Count(f.Count, words.noun), 1))
		}
	}
	if findings != nil {
		return errUnanswered
	}
	return nil
}

// refuseGap fails a gate on a batch whose rows are not all of its input.
func refuseGap(batch string, gap control.Gap) error {
	if gap == "" {
		return nil
	}
	notice(fmt.Sprintf("batch %s %s, so it cannot pass", batch, gap))
	return errUnanswered
}
