package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/gen/sift"
	"github.com/mazeq/mazeq/internal/job/runner"
)

// orderFlags say which of a family's mazes gen is to write.
type orderFlags struct {
	count       int
	steps, only string
	patience    time.Duration
}

func (f *orderFlags) add(flags *pflag.FlagSet) {
	*f = orderFlags{count: 10, patience: 10 * time.Second}
	flags.Var(positiveInt(&f.count), "count", "how many mazes")
	flags.StringVar(&f.steps, "steps", "", "only mazes whose route has `LOW-HIGH` moves; also N, LOW- or -HIGH")
	flags.StringVar(&f.only, "only", "", "only mazes of this `kind`: solved, unsolvable, safe or losable")
	flags.Var(duration(&f.patience), "patience", "how long to look for the next maze that fits")
}

// order still lacks its solver.
func (f *orderFlags) order() (o sift.Order, err error) {
	o = sift.Order{Count: f.count, Only: sift.Kind(f.only), Steps: sift.AnySteps, MemoryLimit: runner.DefaultMemory, Patience: f.patience}
	switch {
	case !slices.Contains([]sift.Kind{"", sift.Solved, sift.Unsolvable, sift.Safe, sift.Losable}, o.Only):
		return o, fmt.Errorf("--only takes solved, unsolvable, safe or losable, not %q", f.only)
	case f.steps == "":
		return o, nil
	case o.Only == sift.Unsolvable:
		return o, errors.New("--steps cannot go with --only unsolvable: such a maze has no route")
	case o.Only == "":
		o.Only = sift.Solved
	}
	o.Steps, err = parseSteps(f.steps)
	return o, err
}

func parseSteps(text string) (sift.Range, error) {
	low, high, both := strings.Cut(text, "-")
	if !both {
		high = low
	}
	steps := sift.AnySteps
	var lowErr, highErr error
	if low = strings.TrimSpace(low); low != "" {
		steps.Low, lowErr = strconv.Atoi(low)
	}
	if high = strings.TrimSpace(high); high != "" {
		steps.High, highErr = strconv.Atoi(high)
	}
	if lowErr != nil || highErr != nil || low+high == "" || steps.Low > steps.High {
		return steps, fmt.Errorf("--steps %q must be like 20-40, with the lower first, or like 30, 20- or -40", text)
	}
	return steps, nil
}
