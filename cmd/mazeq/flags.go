package main

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/job/runner"
)

// A checked is a flag whose value must parse and be above zero.
type checked[T ~int | ~int64] struct {
	value         *T
	kind, example string
	parse         func(string) (T, error)
	format        func(T) string
}

func (c checked[T]) Type() string { return c.kind }

func (c checked[T]) String() string {
	if *c.value == 0 {
		return ""
	}
	return c.format(*c.value)
}

func (c checked[T]) Set(text string) error {
	value, err := c.parse(text)
	if err != nil || value <= 0 {
		return fmt.Errorf("it must be a %s above 0, such as %s", c.kind, c.example)
	}
	*c.value = value
	return nil
}

func positiveInt(value *int) pflag.Value {
	return checked[int]{value, "number", "4", strconv.Atoi, strconv.Itoa}
}

func duration(value *time.Duration) pflag.Value {
	return checked[time.Duration]{value, "duration", "30s or 5m", time.ParseDuration, time.Duration.String}
}

func byteSize(value *int64) pflag.Value {
	parse := func(text string) (int64, error) {
		n, err := humanize.ParseBytes(text)
		return int64(min(n, math.MaxInt64/2)), err
	}
	return checked[int64]{value, "size", "512MiB", parse, func(n int64) string { return humanize.IBytes(uint64(n)) }}
}

// solveFlags bound the solving that a command does itself.
type solveFlags struct {
	concurrency int
	timeLimit   time.Duration
	memory      int64
}

func (f *solveFlags) add(flags *pflag.FlagSet) {
	*f = solveFlags{runtime.GOMAXPROCS(0), runner.DefaultTimeLimit, runner.DefaultMemory}
	flags.Var(positiveInt(&f.concurrency), "concurrency", "how many mazes to solve at once")
	flags.Var(duration(&f.timeLimit), "time-limit", "how long one job may take, with its grading and analysis")
	flags.Var(byteSize(&f.memory), "memory-limit", "the memory that all searches share")
}

// tuneCollector trades a little memory for speed while the heap is small, and
// holds the process near its budget when it is not. Go's own variables win.
func (f *solveFlags) tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(f.memory + max(f.memory/4, 32<<20))
	}
}
