package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mazeq/mazeq/bench/plain"
	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/gen/sift"
	"github.com/mazeq/mazeq/solver"
)

// A levelSet is the first levels of a family at some size.
type levelSet struct {
	family      string
	size, count int
}

func (s levelSet) String() string { return fmt.Sprint(s.family, " ", s.size) }

func (s levelSet) level(i int) string { return gen.FindLevelFamily(s.family).Level(s.size, 1, i) }

func (s levelSet) flags() []string { return gen.FindLevelFamily(s.family).Flags() }

func (s levelSet) solver() *solver.Solver {
	return must(solver.New(sift.RulesOf(gen.FindLevelFamily(s.family))))
}

// writeLevel writes level i to a file, and returns its path.
func (b *bench) writeLevel(s levelSet, i int) string {
	path, level := filepath.Join(b.dir, "level.txt"), s.level(i)
	side := strings.IndexByte(level, '\n')
	check(os.WriteFile(path, fmt.Appendf(nil, "%d %[1]d\n%s\n", side, level), 0o600))
	return path
}

// levels compares the time for one level with that of a plain search. Levels
// differ a thousandfold, so each figure is the median over levels and rounds.
func (b *bench) levels() {
	rows := []string{"levels\tmazeq\tplain\ttimes"}
	row := func(name string, s samples) {
		ours, theirs := s.median("ours"), s.median("theirs")
		rows = append(rows, fmt.Sprintf("%s\t%.2f\t%.0f\t%.1f×", name, ours, theirs, theirs/ours))
	}
	for _, set := range []levelSet{{"dungeon", 12, 31}, {"picnic", 12, 15}, {"machine", 40, 31}} {
		row(set.String(), b.againstPlainSearch(set))
	}
	row("rubble 1000, ten keys, C++", b.againstTextbook(levelSet{"rubble", 1000, 15}, 10))
	printTable("Levels: milliseconds for the median level, and the ratio", rows...)
	b.unusedRules()
}

// againstPlainSearch times both in this process, from the text to the answer.
func (b *bench) againstPlainSearch(set levelSet) samples {
	s, engine := samples{}, set.solver()
	for range *rounds {
		want := make([]int, set.count)
		for i := range want {
			level := set.level(i)
			s.add("theirs", milliseconds(func() { want[i] = plain.Fewest(level) }))
		}
		for i := range want {
			level := set.level(i)
			var got solver.Result
			s.add("ours", milliseconds(func() { got = must(engine.Solve(b.ctx, level, solver.Options{})) }))
			if got.Solved != (want[i] >= 0) || got.Steps != max(want[i], 0) {
				log.Panicf("%v, level %d: mazeq says %+v, the plain search %d", set, i+1, got, want[i])
			}
		}
	}
	return s
}

func milliseconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

// againstTextbook takes the CPU of a whole process for each level.
func (b *bench) againstTextbook(set levelSet, keys int) samples {
	textbook := b.textbook("rubble")
	args := slices.Concat(solveArgs, set.flags(), []string{"--with", "start_keys=" + strings.Repeat("*", keys)})
	s := samples{}
	for i := range set.count * *rounds {
		path := b.writeLevel(set, i%set.count)
		theirs, want := b.timeSolve(textbook, []string{fmt.Sprint(keys)}, path, 1)
		ours, got := b.timeSolve(b.mazeq, args, path, 1)
		agree(got, want)
		s.add("theirs", theirs/1000)
		s.add("ours", ours/1000)
	}
	return s
}

// unusedRules shows what a maze pays for mechanics that it does not contain.
func (b *bench) unusedRules() {
	const count = 20_000
	row := "dungeon over classic"
	for _, family := range gen.Families {
		s, path := samples{}, b.generate(family, 50, count)
		for range *rounds {
			classic, _ := b.timeSolve(b.mazeq, append(solveArgs, "--rules", "classic"), path, count)
			dungeon, _ := b.timeSolve(b.mazeq, append(solveArgs, "--rules", "dungeon"), path, count)
			s.add("ratio", dungeon/classic)
		}
		row += fmt.Sprintf("\t%.2f", s.median("ratio"))
	}
	printTable("Levels: CPU for classic mazes of 50×50, by their rules", "\t"+strings.Join(gen.Families, "\t"), row)
}
