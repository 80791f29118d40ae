package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

var solveArgs = []string{"solve", "--json", "--concurrency", "1"}

// A heat is some mazes of one family and size. The baseline gets only the
// first few of them, since it is so much slower and its start costs nothing.
type heat struct {
	family, size string
	count        int
	laps         int // how many more times mazeq gets them, to outweigh its start
	forBaseline  int // 0 leaves the baseline out
	flags        []string
}

// A finish is the median of the rounds of a heat.
type finish struct {
	micros                    float64 // of CPU per maze
	overBaseline, overRelease float64 // how many times as fast
}

// race runs two builds of mazeq and the baseline in turn, and checks that their
// answers agree.
func (b *bench) race(h heat, ours, release string) finish {
	s, path, args := samples{}, b.generateSized(h.family, h.size, h.count), slices.Concat(solveArgs, h.flags)
	if h.laps > 0 {
		mazes := bytes.Repeat(must(os.ReadFile(path)), 1+h.laps)
		path, h.count = filepath.Join(b.dir, "laps"), h.count*(1+h.laps)
		check(os.WriteFile(path, mazes, 0o644))
	}
	for range *rounds {
		micros, got := b.timeSolve(ours, args, path, h.count)
		released, want := b.timeSolve(release, args, path, h.count)
		agree(got, stepsIn(want))
		s.add("µs", micros)
		s.add("release", released/micros)
		baseline := math.NaN()
		if h.forBaseline > 0 {
			baseline, want = b.timeSolve(b.textbook("baseline"), nil, b.generateSized(h.family, h.size, h.forBaseline), h.forBaseline)
			agree(got, want)
		}
		s.add("baseline", baseline/micros)
	}
	return finish{s.median("µs"), s.median("baseline"), s.median("release")}
}

// textbook returns the path of a program in baseline/, which it builds on first use.
func (b *bench) textbook(name string) string {
	path := filepath.Join(b.dir, name)
	if _, err := os.Stat(path); err != nil {
		run(b.command("g++", "-O2", "-o", path, filepath.Join(testkit.Root(), "bench", "baseline", name+".cpp")))
	}
	return path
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

// stepsIn gives mazeq's results as the baseline prints them.
func stepsIn(results []byte) (steps []byte) {
	for line := range bytes.Lines(results) {
		var result struct {
			Status string
			Steps  int
			Cost   float64 // the release has none
		}
		check(json.Unmarshal(line, &result, json.MatchCaseInsensitiveNames(true)))
		if result.Status != "solved" && result.Status != "unsolvable" {
			log.Panicf("no answer: %.500s", line)
		}
		if result.Status == "unsolvable" {
			result.Steps = -1
		}
		steps = fmt.Appendln(steps, cmp.Or(int(result.Cost), result.Steps))
	}
	return steps
}

func agree(ours, theirs []byte) {
	got := strings.Fields(string(stepsIn(ours)))
	for i, want := range strings.Fields(string(theirs)) {
		if got[i] != want {
			log.Panicf("maze %d: mazeq says %s, its peer %s", i+1, got[i], want)
		}
	}
}

func geometricMean(values []float64) float64 {
	logs := 0.0
	for _, v := range values {
		logs += math.Log(v)
	}
	return math.Exp(logs / float64(len(values)))
}
