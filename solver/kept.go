package solver

import (
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/diagnosis"
	"github.com/mazeq/mazeq/solver/internal/kept"
)

// keptKeys is the fast engine, for a maze that needs no more than keys that are
// never used up.
type keptKeys struct{ *board.Board }

func (b keptKeys) solve() (Result, error) {
	defer b.Release()
	answer, err := kept.Solve(b.Board)
	switch {
	case err != nil:
		return Result{SurelyWinnable: answer.Winnable}, err
	case answer.Winnable:
		return Result{Solved: true, Steps: len(answer.Route), Route: answer.Route, KeyOrder: answer.KeyOrder}, nil
	}
	d := diagnosis.Explain(b.Board, answer.Region)
	return Result{
		Code: Code(d.Code), Reason: d.Reason,
		ReachableKeys: d.ReachableKeys, BlockedDoors: d.BlockedDoors, ReachableCells: d.ReachableCells,
	}, nil
}

// analyze leaves Losable false, since every move can be taken back.
func (b keptKeys) analyze(result *Result) error {
	defer b.Release()
	if result.Solved {
		result.NeededKeys = diagnosis.NeededKeys(b.Board)
	}
	if result.Code == NoExit || result.Code == WalledOff {
		return nil
	}
	steps, err := kept.OpenSteps(b.Board)
	if err == nil {
		result.OpenSteps = steps
	}
	return result.forgo(FactOpenSteps, err)
}

func (b keptKeys) movesLeft(game *play.Game, from play.State) (int, error) {
	defer b.Release()
	b.Resume(game.Place(from.At()), from.Held())
	answer, err := kept.Solve(b.Board)
	if !answer.Winnable {
		return -1, err
	}
	return len(answer.Route), err
}

func (b keptKeys) region() (Region, error) {
	defer b.Release()
	stood, blocked := diagnosis.Region(b.Board)
	return Region{stood, blocked}, nil
}
