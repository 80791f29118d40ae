// Package solver finds the fewest moves through a key-and-door maze, or says
// why there is no route. It does no I/O.
//
// A maze is its rows joined by newlines, and [Rules] say what the symbols
// mean. The same maze and rules give the same route on every run and CPU.
package solver

import (
	"context"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// MaxCells is the most cells that a maze may have, in any shape.
const MaxCells = 1 << 24

// A Solver solves mazes under one set of rules. It is safe for concurrent use.
type Solver struct {
	legend *grid.Legend
}

// New returns a Solver for the rules. If they contradict themselves, the error
// is an [*Error] with the code [BadRules].
func New(rules Rules) (*Solver, error) {
	legend, fault := grid.NewLegend(grid.Rules[Goal](rules))
	if fault != nil {
		return nil, errorOf(fault)
	}
	return &Solver{legend}, nil
}

// Options adjust one call of [Solver.Solve]. The zero value works.
type Options struct {
	// Analyze fills in Result.NeededKeys and Result.OpenSteps. It costs a
	// second search and a flood fill per key.
	Analyze bool

	// MemoryLimit is about how many bytes the search may use. Default: 1 GiB.
	MemoryLimit int64
}

// Solve answers one maze. An unsolvable maze is an answer, not an error.
//
// The error is an [*Error] if the maze is invalid or the search passes its
// memory limit, and ctx.Err() if ctx ends first. Once the pool is warm, solving
// a maze with up to six kinds of key allocates only its route and key order.
func (s *Solver) Solve(ctx context.Context, maze string, opts Options) (Result, error) {
	if b := board.Load(s.legend, maze, budget.New(ctx, opts.MemoryLimit)); b != nil {
		defer b.Release()
		return solveKept(b, opts)
	}
	if _, fault := s.legend.Parse(maze); fault != nil {
		return Result{}, s.refusal(fault, maze)
	}
	return Result{}, &Error{Code: BadRules, Reason: "the maze needs rules beyond kept keys"}
}

// Check returns the [*Error] that Solve would give for an invalid maze, or nil.
func (s *Solver) Check(maze string) error {
	if fault := s.legend.Check(maze); fault != nil {
		return s.refusal(fault, maze)
	}
	return nil
}
