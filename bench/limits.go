package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/solver"
)

// A question is something that users want to know of a level.
type question struct {
	name    string
	analyze bool
	known   func(solver.Result, error) bool
}

var (
	askSteps    = question{"steps", false, func(_ solver.Result, err error) bool { return err == nil }}
	askWinnable = question{"winnable", false, func(r solver.Result, err error) bool { return err == nil || r.SurelyWinnable }}
	askLosable  = question{"losable", true, func(r solver.Result, err error) bool { return err == nil && !r.Unknown.Has(solver.FactLosable) }}
	askTrap     = question{"trap_steps", true, func(r solver.Result, err error) bool {
		return err == nil && !r.Unknown.Has(solver.FactLosable|solver.FactTrap)
	}}
)

// limits shows how hard a level may be, and what happens past that. It counts
// more than it times, so it takes one round.
func (b *bench) limits() {
	rows := []string{"levels\tquestion\tknown\tmedian\tslowest"}
	for _, c := range []struct {
		levelSet
		question
	}{
		{levelSet{"dungeon", 48, 30}, askSteps}, {levelSet{"picnic", 30, 30}, askSteps},
		{levelSet{"machine", 40, 30}, askSteps}, {levelSet{"rubble", 1000, 30}, askSteps},
		{levelSet{"dungeon", 48, 30}, askLosable}, {levelSet{"dungeon", 12, 30}, askTrap},
		{levelSet{"machine", 40, 30}, askTrap}, {levelSet{"picnic", 300, 10}, askWinnable},
	} {
		s, known := samples{}, 0
		for i := range c.count {
			took, isKnown := b.ask(c.question, c.solver(), c.level(i))
			s.add("ms", took)
			if isKnown {
				known++
			}
		}
		rows = append(rows, fmt.Sprintf("%v\t%s\t%d of %d\t%.1f\t%.0f", c.levelSet, c.name, known, c.count, s.median("ms"), slices.Max(s["ms"])))
	}
	printTable("Limits: what is known within 10 s and the default memory, and the milliseconds it took", rows...)
	b.pastLimits()
}

// ask first allows one second, since a search goes on for as long as it may
// with the questions that are harder than this one.
func (b *bench) ask(q question, engine *solver.Solver, level string) (took float64, known bool) {
	for _, limit := range []time.Duration{time.Second, 10 * time.Second} {
		ctx, cancel := context.WithTimeout(b.ctx, limit)
		took = milliseconds(func() { known = q.known(engine.Solve(ctx, level, solver.Options{Analyze: q.analyze})) })
		cancel()
		if known {
			break
		}
	}
	return took, known
}

func (b *bench) pastLimits() {
	const timeLimit = 3 * time.Second
	rows := []string{"level\tmemory limit\tpeak\tseconds\tstatus\treason_code"}
	for _, set := range []levelSet{{"dungeon", 300, 1}, {"picnic", 300, 1}, {"machine", 800, 1}} {
		for _, mebibytes := range []int{128, 1024} {
			flags := append(set.flags(), "--analyze", "--time-limit", timeLimit.String(), "--memory-limit", fmt.Sprint(mebibytes, "MiB"))
			cmd := b.command(b.mazeq, slices.Concat(solveArgs, flags, []string{b.writeLevel(set, 0)})...)
			rows = append(rows, fmt.Sprintf("%v\t%d\t%s", set, mebibytes, b.watchSolve(cmd)))
		}
	}
	printTable(fmt.Sprintf("Limits: a whole process that may search for %v, with memory in MiB", timeLimit), rows...)
}

// watchSolve returns the last four cells of a row of pastLimits.
func (b *bench) watchSolve(cmd *exec.Cmd) string {
	out := must(os.Create(filepath.Join(b.dir, "out")))
	defer out.Close()
	cmd.Stdout = out
	start := time.Now()
	check(cmd.Start())
	peak := watchPeak(cmd.Process.Pid)
	_ = cmd.Wait() // a failed job gives an exit status, and the result says more
	took := time.Since(start)

	var result struct {
		Status string `json:"status"`
		Code   string `json:"reason_code"`
	}
	check(json.Unmarshal(must(os.ReadFile(out.Name())), &result))
	return fmt.Sprintf("%.0f\t%.2f\t%s\t%s", peak, took.Seconds(), result.Status, result.Code)
}
