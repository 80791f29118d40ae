package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

// repair times the mending of each broken level among the first of a family, in this process.
func (b *bench) repair() {
	classic := must(solver.New(must(solver.Preset("classic"))))
	rows, all := []string{"levels\taim\tbroken\tmended\tproved\tsolve\trepair\ttimes\tslowest"}, &mending{samples: samples{}}
	for _, family := range slices.Concat(gen.Families, gen.Shapes) {
		m := &mending{samples: samples{}}
		for i := range 2000 {
			maze, _ := gen.Series{Family: family, Height: 50, Width: 50, Seed: 1}.Maze(i)
			b.mend(classic, maze, solver.AimWinnable, m, all)
		}
		rows = m.addRow(rows, family+" 50\twinnable")
	}
	rows = all.addRow(rows, "all of those\twinnable")
	for _, c := range []struct {
		levelSet
		aim solver.Aim
	}{
		{levelSet{"dungeon", 12, 1000}, solver.AimWinnable}, {levelSet{"machine", 8, 1000}, solver.AimWinnable},
		{levelSet{"dungeon", 12, 200}, solver.AimSafe},
	} {
		m, engine := &mending{samples: samples{}}, c.solver()
		for i := range c.count {
			b.mend(engine, c.level(i), c.aim, m)
		}
		rows = m.addRow(rows, fmt.Sprintf("%v\t%s", c.levelSet, c.aim))
	}
	printTable("Repair: milliseconds for the median level, the median of their ratios, and the slowest repair", rows...)
	b.repairLarge()
}

// A mending adds up some repairs.
type mending struct {
	samples
	mended, proved int
}

// mend takes the least time of the rounds, for the solve and for the repair that follows it.
func (b *bench) mend(engine *solver.Solver, level string, aim solver.Aim, into ...*mending) {
	s := samples{}
	var repair solver.Repair
	for range *rounds {
		var result solver.Result
		p := engine.Prepare(level)
		s.add("solve", milliseconds(func() { result = must(p.Solve(b.ctx, solver.Options{})) }))
		s.add("repair", milliseconds(func() { repair = must(p.Repair(b.ctx, aim, solver.Options{})) }))
		if result.Solved != (aim == solver.AimSafe) || repair.Found && repair.Edits == nil {
			return
		}
	}
	if repair.Found && !must(engine.Solve(b.ctx, repair.Maze, solver.Options{})).Solved {
		log.Panicf("the repair %v leaves no route in\n%s", repair.Edits, level)
	}
	solve, took := slices.Min(s["solve"]), slices.Min(s["repair"])
	for _, m := range into {
		m.add("solve", solve)
		m.add("repair", took)
		m.add("times", took/solve)
		if repair.Found {
			m.mended++
		}
		if repair.Proved {
			m.proved++
		}
	}
}

func (m *mending) addRow(rows []string, name string) []string {
	took := m.samples["repair"]
	if len(took) == 0 {
		return rows
	}
	return append(rows, fmt.Sprintf("%s\t%d\t%d\t%d\t%.3f\t%.3f\t%.1f×\t%.0f",
		name, len(took), m.mended, m.proved, m.median("solve"), m.median("repair"), m.median("times"), slices.Max(took)))
}

// repairLarge cuts a maze in two with a wall that is ten cells thick.
func (b *bench) repairLarge() {
	const side, thick, mebibytes = 1000, 10, 128
	rows := []string{"maze\tedits\tproved\tseconds\tpeak"}
	for _, family := range slices.Concat(gen.NoKeys, gen.Families) {
		maze, _ := gen.Series{Family: family, Height: side, Width: side, Seed: 1}.Maze(0)
		lines := strings.Split(maze, "\n")
		between := (strings.Index(maze, "0") + strings.Index(maze, "1")) / 2 / (side + 1)
		for row := between; row < min(between+thick, side); row++ {
			lines[row] = strings.ReplaceAll(lines[row], ".", "#")
		}
		path, out := filepath.Join(b.dir, "level.txt"), must(os.Create(filepath.Join(b.dir, "out")))
		check(os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
		cmd := b.command(b.mazeq, slices.Concat(solveArgs, []string{"--repair", "winnable", "--memory-limit", fmt.Sprint(mebibytes, "MiB"), path})...)
		cmd.Stdout = out
		start := time.Now()
		_, peak := runWatched(cmd)
		took := time.Since(start)
		check(out.Close())

		var result struct {
			Edits  int  `json:"repair_edits"`
			Proved bool `json:"repair_proved"`
		}
		check(json.Unmarshal(must(os.ReadFile(out.Name())), &result))
		rows = append(rows, fmt.Sprintf("%s\t%d\t%t\t%.2f\t%.0f", family, result.Edits, result.Proved, took.Seconds(), peak))
	}
	printTable(fmt.Sprintf("Repair: a whole process on %d×%[1]d that is cut in two, with a limit of %d MiB", side, mebibytes), rows...)
}
