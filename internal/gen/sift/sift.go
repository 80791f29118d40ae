// Package sift makes mazes to order: it solves those of a family in turn, and keeps
// the ones that are new and wanted. It stands apart because the solver's tests use gen.
//
// No clock decides about a maze, so a run that gives up early has written the
// start of what a more patient one would.
package sift

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/mazeq/mazeq/solver"
)

// maxMisses in a row end a run whose mazes are quick to try, long before its patience does.
const maxMisses = 50_000

// A Kind of maze is what a solver finds it to be.
type Kind string

// The kinds. Safe and Losable mazes are solved ones.
const (
	Solved     Kind = "solved"
	Unsolvable Kind = "unsolvable"
	Safe       Kind = "safe"
	Losable    Kind = "losable"
)

// A Range of steps includes both ends.
type Range struct{ Low, High int }

// AnySteps is the Range that leaves out no route.
var AnySteps = Range{0, math.MaxInt}

// An Order says which mazes are wanted.
type Order struct {
	Count int
	Only  Kind  // empty for any
	Steps Range // of those that are solved

	Solver      *solver.Solver
	MemoryLimit int64         // a maze whose search needs more is passed over
	Patience    time.Duration // for each maze that is kept
}

// A Find is a maze that was wanted.
type Find struct {
	Number int // among the candidates, from 0
	Maze   string
	Steps  int // -1 if it is unsolvable
}

// Fill calls keep with each of the mazes that are wanted, from candidates that are
// numbered from 0 and may be empty. If it gives up, its error says what it did find.
func (o Order) Fill(ctx context.Context, candidate func(i int) string, keep func(Find) error) error {
	s := sieve{Order: o, candidate: candidate, kept: map[digest]struct{}{}, tally: tally{lengths: Range{math.MaxInt, 0}}}
	for range o.Count {
		find, err := s.next(ctx)
		if err != nil {
			return err
		}
		if err := keep(find); err != nil {
			return err
		}
	}
	return nil
}

type digest [16]byte

type sieve struct {
	Order
	candidate func(i int) string
	kept      map[digest]struct{}
	tally
}

func (s *sieve) next(ctx context.Context) (Find, error) {
	find := s.draw() // before the clock starts, since the largest mazes take seconds to make
	patient, cancel := context.WithTimeout(ctx, s.Patience)
	defer cancel()
	for range maxMisses {
		outcome, err := s.judge(patient, &find)
		switch {
		case ctx.Err() != nil:
			return find, context.Cause(ctx)
		case patient.Err() != nil:
			return find, s.giveUp(fmt.Sprintf("no other in %v; --patience allows longer", s.Patience))
		case err != nil:
			return find, err
		}
		if s.count(outcome); outcome == wanted {
			return find, nil
		}
		find = s.draw()
	}
	return Find{}, s.giveUp(fmt.Sprintf("no other in %s tries", number(maxMisses)))
}

func (s *sieve) draw() Find { return Find{Number: s.tried, Maze: s.candidate(s.tried)} }

// judge fills in the steps of a candidate, and remembers it if it is wanted.
func (s *sieve) judge(ctx context.Context, find *Find) (outcome, error) {
	if find.Maze == "" {
		return cramped, nil
	}
	sum := sha256.Sum256([]byte(find.Maze))
	if _, found := s.kept[digest(sum[:])]; found {
		return repeated, nil
	}
	outcome, err := s.solve(ctx, find)
	if refusal, refused := errors.AsType[*solver.Error](err); refused && refusal.Code == solver.MemoryLimit {
		return tooHard, nil
	} else if refused {
		return invalid, nil
	}
	if err == nil && outcome == wanted {
		s.kept[digest(sum[:])] = struct{}{}
	}
	return outcome, err
}

// solve asks the costly question, whether play can be lost, last.
func (s *sieve) solve(ctx context.Context, find *Find) (outcome, error) {
	puzzle, opts := s.Solver.Prepare(find.Maze), solver.Options{MemoryLimit: s.MemoryLimit}
	result, err := puzzle.Solve(ctx, opts)
	if err != nil {
		return 0, err
	}
	if find.Steps = -1; !result.Solved {
		return wantedIf(s.Only == Unsolvable || s.Only == "" && s.Steps == AnySteps, unsolvable), nil
	}
	find.Steps = result.Steps
	s.lengths = Range{min(s.lengths.Low, result.Steps), max(s.lengths.High, result.Steps)}
	switch {
	case s.Only == Unsolvable:
		return solved, nil
	case result.Steps < s.Steps.Low:
		return tooShort, nil
	case result.Steps > s.Steps.High:
		return tooLong, nil
	case s.Only != Safe && s.Only != Losable:
		return wanted, nil
	}
	opts.Analyze = true
	switch result, err = puzzle.Solve(ctx, opts); {
	case err != nil || result.Unknown.Has(solver.FactLosable):
		return tooHard, err
	case result.Losable:
		return wantedIf(s.Only == Losable, losable), nil
	default:
		return wantedIf(s.Only == Safe, safe), nil
	}
}

func wantedIf(fits bool, otherwise outcome) outcome {
	if fits {
		return wanted
	}
	return otherwise
}
