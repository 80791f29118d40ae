package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/testkit"
)

var solveArgs = []string{"solve", "--json", "--concurrency", "1"}

// solver compares whole-process CPU per maze with the textbook search. The
// baseline gets only the first of the mazes, since it is so much slower and
// its start costs nothing.
func (b *bench) solver() {
	baseline := filepath.Join(b.dir, "baseline")
	run(b.command("g++", "-O2", "-o", baseline, filepath.Join(testkit.Root(), "bench", "baseline", "baseline.cpp")))
	pureGo := must(testkit.Build(must(os.MkdirTemp(b.dir, "")), "purego"))

	rows := []string{"size\t" + strings.Join(gen.Families, "\t") + "\tmean"}
	for _, size := range []struct{ side, ours, theirs int }{{20, 30_000, 3000}, {50, 20_000, 1000}, {100, 2000, 100}, {500, 18, 18}} {
		programs := map[string]string{"": b.mazeq}
		if size.side == 50 {
			programs[" purego"] = pureGo
		}
		s := samples{}
		for round := range *rounds {
			for _, family := range gen.Families {
				if size.side == 500 && round > 0 && (family == "vault" || family == "crowded") {
					continue // the baseline takes ten seconds, which evens out by itself
				}
				size := size
				if size.side == 500 && family == "scatter" { // they are quick and vary widely
					size.ours, size.theirs = 150, 150
				}
				theirs, want := b.timeSolve(baseline, nil, b.generate(family, size.side, size.theirs), size.theirs)
				for build, program := range programs {
					ours, got := b.timeSolve(program, solveArgs, b.generate(family, size.side, size.ours), size.ours)
					agree(got, want)
					s.add(family+build, theirs/ours)
					s.add(family+build+" µs", ours)
				}
			}
		}
		for _, build := range []string{"", " purego"}[:len(programs)] {
			row, logs := fmt.Sprintf("%d×%[1]d%s", size.side, build), 0.0
			for _, family := range gen.Families {
				row += fmt.Sprintf("\t%.1f× (%.0f)", s.median(family+build), s.median(family+build+" µs"))
				logs += math.Log(s.median(family + build))
			}
			rows = append(rows, row+fmt.Sprintf("\t%.1f×", math.Exp(logs/float64(len(gen.Families)))))
		}
	}
	printTable("Solver: times the baseline (µs of CPU per maze), and the geometric mean", rows...)
	b.solverGrowth()
}

// timeSolve returns the CPU per maze in microseconds, and the output.
func (b *bench) timeSolve(program string, args []string, path string, count int) (float64, []byte) {
	in, out := must(os.Open(path)), must(os.Create(filepath.Join(b.dir, "out")))
	defer in.Close()
	defer out.Close()
	cmd := b.command(program, args...)
	cmd.Stdin, cmd.Stdout = in, out
	return float64(run(cmd).Microseconds()) / float64(count), must(os.ReadFile(out.Name()))
}

func agree(ours, baseline []byte) {
	results := json.NewDecoder(bytes.NewReader(ours))
	for i, want := range strings.Fields(string(baseline)) {
		got := struct{ Steps int }{-1}
		if check(results.Decode(&got)); fmt.Sprint(got.Steps) != want {
			log.Panicf("maze %d: mazeq says %d, the baseline %s", i+1, got.Steps, want)
		}
	}
}

func (b *bench) solverGrowth() {
	times, memory := "time per cell", "peak memory per cell"
	for _, family := range gen.Families {
		s := samples{}
		for range *rounds {
			for side, count := range map[int]int{500: 18, 1600: 6} {
				cpu, peak := runWatched(b.command(b.mazeq, append(solveArgs, b.generate(family, side, count))...))
				s.add(fmt.Sprint("time", side), cpu.Seconds()/float64(count*side*side))
				s.add(fmt.Sprint("memory", side), peak/float64(side*side))
			}
		}
		times += fmt.Sprintf("\t%.2f", s.median("time1600")/s.median("time500"))
		memory += fmt.Sprintf("\t%.2f", s.median("memory1600")/s.median("memory500"))
	}
	printTable("Solver: 1600×1600 over 500×500", "\t"+strings.Join(gen.Families, "\t"), times, memory)
}
