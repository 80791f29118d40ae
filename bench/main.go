// Bench compares mazeq with its peers, and prints tables of ratios. It needs
// Linux, g++, psql, Python 3.10 and about 10 GB of free disk.
//
//	go run . [-rounds N] [COMPARISON...]
//
// Within a round every contender runs once, so that a slow spell of the machine
// falls on all of them. Each figure is the median of the rounds.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

var rounds = flag.Int("rounds", 3, "how many times to measure everything")

var comparisons = map[string]func(*bench){
	"solver":    (*bench).solver,
	"purego":    (*bench).pureGo,
	"shapes":    (*bench).shapes,
	"hardest":   (*bench).hardest,
	"sizes":     (*bench).sizes,
	"large":     (*bench).solverGrowth,
	"pipeline":  (*bench).pipeline,
	"control":   (*bench).control,
	"stalls":    (*bench).stalls,
	"latency":   (*bench).latency,
	"scaling":   (*bench).scaling,
	"memory":    (*bench).memory,
	"levels":    (*bench).levels,
	"moves":     (*bench).moves,
	"asked":     (*bench).asked,
	"limits":    (*bench).limits,
	"repair":    (*bench).repair,
	"one-map":   (*bench).oneMap,
	"peaks":     (*bench).peaks,
	"any-route": (*bench).anyRoute,
	"tail":      (*bench).tail,
	"grading":   (*bench).grading,
	"scores":    (*bench).scores,
	"database":  (*bench).database,
	"page":      (*bench).page,
	"answers":   (*bench).answers,
	"space":     (*bench).space,
	"growth":    (*bench).growth,
	"formats":   (*bench).formats,
	"python":    (*bench).python,
	"quests":    (*bench).quests,
	"streaming": (*bench).streaming,
}

// A bench has what the comparisons share.
type bench struct {
	ctx   context.Context
	dir   string
	mazeq string
	// released returns the path of the released binary, which it builds on first use.
	released func() string
}

func main() {
	flag.Parse()
	if peer := peers[flag.Arg(0)]; peer != nil {
		peer(flag.Args()[1:])
		return
	}
	testkit.ClearEnvironment()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := &bench{ctx: ctx, dir: must(os.MkdirTemp("", "mazeq-bench-"))}
	defer os.RemoveAll(b.dir)
	check(os.Chmod(b.dir, 0o755))
	b.released = sync.OnceValue(func() string { return must(testkit.BuildRelease(must(os.MkdirTemp(b.dir, "")), "")) })
	b.mazeq = must(testkit.Build(b.dir, ""))

	names := flag.Args()
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(comparisons))
	}
	for _, name := range names {
		if comparisons[name] == nil {
			log.Panicf("unknown comparison %q; there are %v", name, slices.Sorted(maps.Keys(comparisons)))
		}
		comparisons[name](b)
	}
}

// check and must panic, so that deferred calls stop the servers.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// samples has the measurements of each figure, one for each round.
type samples map[string][]float64

func (s samples) add(name string, value float64) { s[name] = append(s[name], value) }

func (s samples) median(name string) float64 {
	sorted := slices.Sorted(slices.Values(s[name]))
	return sorted[len(sorted)/2]
}

// printTable takes rows with tabs between their cells.
func printTable(title string, rows ...string) {
	fmt.Printf("\n%s\n", title)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(rows, "\n"))
	check(table.Flush())
}
