package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/report"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/internal/tally"
	"github.com/mazeq/mazeq/store"
)

// gate decides the exit status from the outcome.
type gate struct {
	failUnsolvable, failLosable, failWrong bool
}

func (g *gate) addGateFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&g.failUnsolvable, "fail-unsolvable", false, "exit with 1 if any maze is unsolvable")
	flags.BoolVar(&g.failLosable, "fail-losable", false, "exit with 1 unless every solved maze is shown to have no trap; implies --analyze")
	flags.BoolVar(&g.failWrong, "fail-wrong", false, "exit with 1 if any answer is not optimal or right")
}

// refuseWithoutWait is for a command that will not see the results.
func (g *gate) refuseWithoutWait() error {
	switch {
	case g.failUnsolvable:
		return errors.New("--fail-unsolvable needs --wait")
	case g.failLosable:
		return errors.New("--fail-losable needs --wait")
	case g.failWrong:
		return errors.New("--fail-wrong needs --wait")
	}
	return nil
}

// askFor makes each job ask for what the gate needs to know of it.
func (g *gate) askFor(source job.Source) job.Source {
	if !g.failLosable {
		return source
	}
	return func(emit func(job.Job) error) error {
		return source(func(j job.Job) error {
			j.Analyze = true
			return emit(j)
		})
	}
}

// objection says why the gate stops at a result whose status does not show it,
// or returns "".
func (g *gate) objection(r *store.Result) string {
	switch c := result.Count(r); {
	case g.failWrong && c.Graded > c.Correct:
		return string(r.Grade.Verdict) + ": " + r.Grade.Note
	case g.failLosable && c.MaybeLosable() > 0:
		return "finding out whether it can be lost passed a limit"
	case g.failLosable && c.Losable > 0 && r.TrapRoute != "":
		return fmt.Sprintf("it can be lost in %s: %.200s", report.Count(int64(r.TrapSteps), "move"), r.TrapRoute)
	case g.failLosable && c.Losable > 0:
		return "it can be lost"
	}
	return ""
}

func (g *gate) judge(c tally.Counts) error {
	failed := c.Invalid+c.Failed > 0 || g.failUnsolvable && c.Unsolvable > 0
	for _, check := range []struct {
		asked       bool
		count       int64
		noun, fault string
	}{
		{g.failLosable, c.Losable, "maze", "--fail-losable: %s can be lost"},
		{g.failLosable, c.MaybeLosable(), "solved maze", "--fail-losable: for %s it is not known whether play can be lost"},
		{g.failWrong, c.Answers - c.Correct, "answer", "--fail-wrong: %s had no verdict of optimal or right"},
	} {
		if check.asked && check.count > 0 {
			notice(fmt.Sprintf(check.fault, report.Count(check.count, check.noun)))
			failed = true
		}
	}
	if g.failWrong && c.Answers == 0 {
		notice("--fail-wrong: no job has an answer; if they have it under another name, give --field answer=NAME")
	}
	if failed {
		return errUnanswered
	}
	return nil
}
