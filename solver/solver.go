// Package solver finds the fewest moves through a key-and-door maze, or says
// why there is no route. It does no I/O.
//
// A maze is its rows joined by newlines, and [Rules] say what the symbols
// mean. The same maze and rules give the same route on every run and CPU.
package solver

import (
	"context"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
)

// MaxCells is the most cells that a maze may have, in any shape.
const MaxCells = grid.MaxCells

// A Solver solves mazes under one set of rules. It is safe for concurrent use.
type Solver struct {
	rules  Rules
	legend *grid.Legend
	boards bool // some mazes make one
}

// New returns a Solver for the rules. If they contradict themselves, the error
// is an [*Error] with the code [BadRules].
func New(rules Rules) (*Solver, error) {
	legend, fault := grid.NewLegend(grid.Rules[Goal](rules))
	if fault != nil {
		return nil, errorOf(fault)
	}
	return &Solver{rules, legend, board.Suits(legend)}, nil
}

// Options adjust one call. The zero value works.
type Options struct {
	// Analyze fills in the fields of Result from NeededKeys on. It costs a
	// second search and a flood fill per key, and a third search where a level
	// can be lost.
	Analyze bool

	// SkipRoute has Solve leave Route and KeyOrder empty, which is quicker.
	SkipRoute bool

	// AnyRoute settles for any winning route where a shortest is not quickly
	// found. See Result.MaybeLonger. It is the same route on every run.
	AnyRoute bool

	// MemoryLimit is about how many bytes a search may use. Default: 1 GiB.
	MemoryLimit int64

	// Grading says how Grade reads and judges an answer.
	Grading Grading

	// RepairEffort multiplies the work that Repair spends on a better repair and its
	// proof. The default, 1, is under a second, or a few with ice, boxes or AimSafe.
	RepairEffort int
}

// Solve answers one maze. An unsolvable maze is an answer, not an error.
//
// The error is an [*Error] if the maze is invalid or the search passes its
// memory limit, and ctx.Err() if ctx ends first. A memory limit or a deadline
// that is passed once the answer is known only adds to Result.Unknown.
//
// Once the pool is warm, solving a maze with up to six kinds of key that are
// never used up allocates only its route and key order.
func (s *Solver) Solve(ctx context.Context, maze string, opts Options) (Result, error) {
	return s.Prepare(maze).Solve(ctx, opts)
}

// A Region says of each cell of a maze, row by row, whether some play stands on
// it, and whether it is a door, gate or exit that is met and never opens.
type Region struct {
	Stood, Blocked []bool
}

// Region shows how far one gets in a maze that [Solver.Solve] finds unsolvable.
// Its errors are those of Solve. Where many keys could be spent in many ways, it
// gives up after a second or two, as if ctx had a deadline.
func (s *Solver) Region(ctx context.Context, maze string, opts Options) (Region, error) {
	return s.Prepare(maze).Region(ctx, opts)
}

// Check returns the [*Error] that Solve would give for an invalid maze, or nil.
func (s *Solver) Check(maze string) error {
	if fault := s.legend.Check(maze); fault != nil {
		return s.refusal(fault, maze)
	}
	return nil
}
