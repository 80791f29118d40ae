package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

// python compares the package in the checkout with the binary that it runs, by the clock.
func (b *bench) python() {
	const count, few, many = 100_000, 50_000, 500_000
	jobs := filepath.Join(b.dir, "python.jsonl")
	check(os.WriteFile(jobs, must(b.command(b.mazeq, "gen", "--family", gen.Mixed, "--count", strconv.Itoa(count), "--json").Output()), 0o600))
	s := samples{}
	for range *rounds {
		s.add("start", milliseconds(func() {
			for range 100 {
				run(b.command(b.mazeq, "--version"))
			}
		})/100)
		s.add("grade", 1000*b.measureInPython("grade")[0])
		s.add("solve", count/milliseconds(func() { b.timeSolve(b.mazeq, []string{"solve", "--json"}, jobs, count) })*1000)
		s.add("solve_all", b.measureInPython("rate", jobs)[0])
	}
	printTable("Python: the package beside the binary", "\tpackage\tbinary\tratio",
		fmt.Sprintf("one grade at 10×10, and one start\t%.3f ms\t%.1f ms\t1/%.0f", s.median("grade"), s.median("start"), s.median("start")/s.median("grade")),
		fmt.Sprintf("solve_all and solve --json at 50×50\t%.0f/s\t%.0f/s\t%.2f", s.median("solve_all"), s.median("solve"), s.median("solve_all")/s.median("solve")))

	rows := []string{"jobs\tPython\tits child"}
	for _, jobs := range []int{few, many} {
		peaks := b.measureInPython("memory", strconv.Itoa(jobs))
		rows = append(rows, fmt.Sprintf("%d\t%.0f MiB\t%.0f MiB", jobs, peaks[0], peaks[1]))
	}
	printTable("Python: the peak memory of solve_all", rows...)
}

// measureInPython returns the figures of one function in python.py.
func (b *bench) measureInPython(args ...string) (figures []float64) {
	cmd := b.command("python3", append([]string{"-B", filepath.Join(testkit.Root(), "bench", "python.py")}, args...)...)
	cmd.Env = append(os.Environ(), "MAZEQ_BIN="+b.mazeq, "PYTHONPATH="+filepath.Join(testkit.Root(), "python", "src"))
	cmd.Stderr = os.Stderr
	for figure := range bytes.FieldsSeq(must(cmd.Output())) {
		figures = append(figures, must(strconv.ParseFloat(string(figure), 64)))
	}
	return figures
}

// quests times the making of benchmarks.
func (b *bench) quests() {
	const count = 10_000
	rows := []string{"size\tkeys\tsteps\tseconds"}
	for _, order := range [][3]string{{"5", "1", "10-15"}, {"9", "2", "20-40"}, {"20", "4", "100-200"}} {
		s := samples{}
		for range *rounds {
			cmd := b.command(b.mazeq, "gen", "--family", gen.QuestFamily, "--size", order[0], "--keys", order[1], "--steps", order[2], "--count", strconv.Itoa(count), "--json")
			s.add("", milliseconds(func() {
				if made := bytes.Count(must(cmd.Output()), []byte("\n")); made != count {
					log.Panicf("%d quests of %d", made, count)
				}
			})/1000)
		}
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%.2f", order[0], order[1], order[2], s.median("")))
	}
	printTable("Quests: the time for 10,000", rows...)
}
