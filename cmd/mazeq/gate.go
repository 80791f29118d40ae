package main

import (
	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/tally"
)

// gate decides the exit status from the outcome.
type gate struct {
	failUnsolvable bool
}

func (g *gate) addGateFlag(flags *pflag.FlagSet) {
	flags.BoolVar(&g.failUnsolvable, "fail-unsolvable", false, "exit with 1 if any maze is unsolvable")
}

func (g *gate) judge(c tally.Counts) error {
	if c.Invalid+c.Failed > 0 || g.failUnsolvable && c.Unsolvable > 0 {
		return errUnanswered
	}
	return nil
}
