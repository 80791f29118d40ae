package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

var plainArgs = []string{"solve", "--concurrency", "1"}

// asked shows that the work follows what is asked for.
func (b *bench) asked() {
	b.plainAndJSON()
	printTable("Asked: CPU", b.manyAnswers(), b.refusals())
}

func (b *bench) plainAndJSON() {
	rows := []string{"side\tplain over --json\tplain, times the release\tat least\t--json, times the release\tat least"}
	for _, side := range []int{30, 60, 140} {
		var saved, plain, whole []float64
		for _, family := range slices.Concat(gen.Families, gen.Shapes, gen.NoKeys) {
			s, count := samples{}, 20_000_000/(side*side)
			path := b.generate(family, side, count)
			for range *rounds {
				micros := func(program string, args []string) float64 {
					each, _ := b.timeSolve(program, args, path, count)
					return each
				}
				oursPlain, ours := micros(b.mazeq, plainArgs), micros(b.mazeq, solveArgs)
				s.add("saved", oursPlain/ours)
				s.add("plain", micros(b.released(), plainArgs)/oursPlain)
				s.add("whole", micros(b.released(), solveArgs)/ours)
			}
			saved, plain, whole = append(saved, s.median("saved")), append(plain, s.median("plain")), append(whole, s.median("whole"))
		}
		rows = append(rows, fmt.Sprintf("%d\t%.2f\t%.2f×\t%.2f×\t%.2f×\t%.2f×",
			side, geometricMean(saved), geometricMean(plain), slices.Min(plain), geometricMean(whole), slices.Min(whole)))
	}
	printTable("Asked: the geometric mean over the families and shapes", rows...)
}

func (b *bench) manyAnswers() string {
	const answers = 64
	set, s := levelSet{"machine", 40, 20}, samples{}
	var once, often []byte
	for i := range set.count {
		level := set.level(i)
		result := must(set.solver().Solve(b.ctx, level, solver.Options{}))
		line := fmt.Appendf(nil, `{"maze":%q,"rules":"dungeon","answer":%q}`+"\n", level, map[bool]string{true: result.Route, false: "no route"}[result.Solved])
		once, often = append(once, line...), append(often, bytes.Repeat(line, answers)...)
	}
	for range *rounds {
		s.add("ratio", b.cpuFor(often)/b.cpuFor(once))
	}
	return fmt.Sprintf("%d right answers to each level of %v, over one\t%.1f", answers, set, s.median("ratio"))
}

// refusals takes mazes that have four starts, and mazes with a symbol that no rules know.
func (b *bench) refusals() string {
	valid, s := string(must(os.ReadFile(b.generate("rooms", 81, 3000)))), samples{}
	for range *rounds {
		solving := b.cpuFor([]byte(valid))
		s.add("starts", b.cpuFor([]byte(strings.NewReplacer("a", "0", "b", "0", "c", "0").Replace(valid)))/solving)
		s.add("symbol", b.cpuFor([]byte(strings.ReplaceAll(valid, "a", "?")))/solving)
	}
	return fmt.Sprintf("an invalid maze of 81×81, over a valid one\t%.1f with more starts, %.1f with an unknown symbol", s.median("starts"), s.median("symbol"))
}

// cpuFor returns the seconds that solve takes over some input, which may be invalid.
func (b *bench) cpuFor(input []byte) float64 {
	path := filepath.Join(b.dir, "input")
	check(os.WriteFile(path, input, 0o644))
	cmd := b.command(b.mazeq, append(solveArgs, path)...)
	cmd.Stdout, cmd.Stderr = nil, nil
	if err := cmd.Run(); cmd.ProcessState.ExitCode() > 1 {
		check(err)
	}
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}
