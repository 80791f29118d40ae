package solver

import (
	"context"
	"errors"

	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/diagnosis"
	"github.com/mazeq/mazeq/solver/internal/kept"
)

// solveKept answers a maze that needs no more than kept keys.
func solveKept(b *board.Board, opts Options) (Result, error) {
	parsed := b.Checkpoint()
	answer, err := kept.Solve(b)
	if err != nil {
		return Result{SurelyWinnable: answer.Winnable && isLimit(err)}, publicError(err)
	}
	var result Result
	if answer.Winnable {
		result = Result{Solved: true, Steps: len(answer.Route), Route: answer.Route, KeyOrder: b.KeyOrder(answer.Route)}
	} else {
		d := diagnosis.Explain(b, answer.Region)
		result = Result{
			Code: Code(d.Code), Reason: d.Reason,
			ReachableKeys: d.ReachableKeys, BlockedDoors: d.BlockedDoors, ReachableCells: d.ReachableCells,
		}
	}
	if !opts.Analyze {
		return result, nil
	}
	b.Rewind(parsed)
	return analyzeKept(b, result)
}

// analyzeKept adds the fields of Options.Analyze. No play can lose such a maze.
func analyzeKept(b *board.Board, result Result) (Result, error) {
	result.OpenSteps = -1
	if result.Solved {
		result.NeededKeys = diagnosis.NeededKeys(b)
	}
	if result.Code == NoExit || result.Code == WalledOff {
		return result, nil
	}
	switch steps, err := kept.OpenSteps(b); {
	case err == nil:
		result.OpenSteps = steps
	case isLimit(err):
		result.Unknown |= FactOpenSteps
	default:
		return Result{}, err
	}
	return result, nil
}

// isLimit reports whether a search passed its memory limit or its deadline.
func isLimit(err error) bool {
	_, tooLarge := errors.AsType[*budget.Exceeded](err)
	return tooLarge || errors.Is(err, context.DeadlineExceeded)
}

// publicError gives the error of a search as Solve documents it.
func publicError(err error) error {
	if exceeded, ok := errors.AsType[*budget.Exceeded](err); ok {
		return &Error{Code: MemoryLimit, Reason: exceeded.Error()}
	}
	return err
}
