package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A scoreboard is a table of heats, with a column for each family.
type scoreboard struct {
	families                  []string
	overBaseline, overRelease []string
}

// addRow races every family in heats that are alike in all else.
func (t *scoreboard) addRow(b *bench, label string, h heat, ours, release string) {
	var baselines, releases []float64
	first, second := label, label
	for _, h.family = range t.families {
		f := b.race(h, ours, release)
		baselines, releases = append(baselines, f.overBaseline), append(releases, f.overRelease)
		first += fmt.Sprintf("\t%.1f× (%.0f)", f.overBaseline, f.micros)
		second += fmt.Sprintf("\t%.2f×", f.overRelease)
	}
	t.overBaseline = append(t.overBaseline, first+fmt.Sprintf("\t%.1f×", geometricMean(baselines)))
	t.overRelease = append(t.overRelease, second+fmt.Sprintf("\t%.2f×", geometricMean(releases)))
}

func (t *scoreboard) print(title string) {
	head := []string{"size\t" + strings.Join(t.families, "\t") + "\tmean"}
	printTable(title+": times the baseline (µs of CPU per maze), and the geometric mean", append(head, t.overBaseline...)...)
	printTable(title+": times the release", append(head, t.overRelease...)...)
}

// solver compares whole-process CPU per maze on the six families.
func (b *bench) solver() {
	t := scoreboard{families: gen.Families}
	for _, h := range []heat{
		{size: "20", count: 30_000, forBaseline: 3000}, {size: "50", count: 20_000, forBaseline: 500},
		{size: "100", count: 2000, forBaseline: 100}, {size: "500", count: 40, forBaseline: 8},
	} {
		t.addRow(b, h.size, h, b.mazeq, b.released())
	}
	t.print("Six families")
}

// pureGo compares builds without assembly, as other CPUs run them.
func (b *bench) pureGo() {
	ours := must(testkit.Build(must(os.MkdirTemp(b.dir, "")), "purego"))
	release := must(testkit.BuildRelease(must(os.MkdirTemp(b.dir, "")), "purego"))
	t := scoreboard{families: slices.Concat(gen.Families, gen.Shapes, gen.NoKeys)}
	for _, h := range []heat{{size: "50", count: 5000, forBaseline: 200}, {size: "200", count: 200, forBaseline: 12}} {
		t.addRow(b, h.size, h, ours, release)
	}
	t.print("purego")
}

// shapes compares mazes of other shapes, and those with no keys.
func (b *bench) shapes() {
	for _, group := range []struct {
		title    string
		families []string
	}{{"Four shapes", gen.Shapes}, {"No keys", gen.NoKeys}} {
		t := scoreboard{families: group.families}
		for _, h := range []heat{{size: "45x52", count: 20_000, forBaseline: 4000}, {size: "301x308", count: 400, forBaseline: 100}} {
			t.addRow(b, h.size, h, b.mazeq, b.released())
		}
		t.print(group.title)
	}
}

// hardest compares the mazes on which mazeq is slowest per cell, and those with 26 keys.
func (b *bench) hardest() {
	t := scoreboard{families: gen.Hardest}
	for _, h := range []heat{{size: "256", count: 20, forBaseline: 20}, {size: "1024", count: 2, forBaseline: 2}} {
		t.addRow(b, h.size, h, b.mazeq, b.released())
	}
	t.print("Hardest")

	tunnels := b.race(heat{family: "tunnels", size: "40", count: 200, flags: []string{"--rules", "all-keys"}}, b.mazeq, b.released())
	path := b.generate("dense", 4096, 1) // the release takes too long over it
	ours, got := b.timeSolve(b.mazeq, solveArgs, path, 1)
	baseline, want := b.timeSolve(b.textbook("baseline"), nil, path, 1)
	agree(got, want)
	printTable("Many keys",
		fmt.Sprintf("tunnels, 81×81 with 26 keys\t%.1f× the release (%.0f µs)", tunnels.overRelease, tunnels.micros),
		fmt.Sprintf("dense, 4096×4096, one round\t%.1f× the baseline (%.0f µs)", baseline/ours, ours))
}

// sizes shows how the time per cell changes with the size, over every family
// but the hardest.
func (b *bench) sizes() {
	families := slices.Concat(gen.Families, gen.Shapes, gen.NoKeys)
	rows := []string{"side\t" + strings.Join(families, "\t") + "\tmean\tover the size before\ttimes the release\tat least"}
	before := math.NaN()
	for _, side := range []int{20, 30, 45, 64, 65, 70, 100, 150, 300, 1000} {
		row := fmt.Sprint(side)
		var perCell, overRelease []float64
		for _, family := range families {
			f := b.race(heat{family: family, size: fmt.Sprint(side), count: 4_000_000 / (side * side), laps: 4}, b.mazeq, b.released())
			perCell, overRelease = append(perCell, 1000*f.micros/float64(side*side)), append(overRelease, f.overRelease)
			row += fmt.Sprintf("\t%.1f", perCell[len(perCell)-1])
		}
		mean := geometricMean(perCell)
		rows = append(rows, row+fmt.Sprintf("\t%.1f\t%.2f\t%.2f×\t%.2f×", mean, mean/before, geometricMean(overRelease), slices.Min(overRelease)))
		before = mean
	}
	printTable("Sizes: ns of CPU per cell, and the geometric mean", rows...)
}

// solverGrowth compares large mazes with larger ones.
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
