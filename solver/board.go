package solver

import (
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/diagnosis"
	"github.com/mazeq/mazeq/solver/internal/kept"
)

// These answer for a maze whose text makes a board, with no grid ever made.

func solveOnBoard(b *board.Board, asked kept.Asked) (result Result, err error) {
	answer, err := kept.Solve(b, asked)
	switch {
	case err != nil:
		return Result{SurelyWinnable: answer.Winnable}, err
	case answer.Winnable:
		if b.Legend.Between { // the board has its text
			answer.Steps, answer.Route = answer.Steps/2, play.Halve(answer.Route)
		}
		return Result{Solved: true, Cost: float64(answer.Steps), Steps: answer.Steps, Route: answer.Route, KeyOrder: answer.KeyOrder}, nil
	}
	return unsolvable(diagnosis.OfBoard(b, answer.Region)), nil
}

func unsolvable(cause diagnosis.Cause, reach diagnosis.Reach) Result {
	return Result{Code: Code(cause.Code), Reason: cause.Reason, ReachableKeys: reach.Keys, BlockedDoors: reach.Doors, ReachableCells: reach.Cells}
}

// analyzeOnBoard leaves Losable false, since every move can be taken back.
func analyzeOnBoard(b *board.Board, result *Result) error {
	if result.Solved {
		result.NeededKeys = diagnosis.NeededOnBoard(b)
	}
	if result.Code == NoExit || result.Code == WalledOff {
		return nil
	}
	steps, err := kept.OpenSteps(b)
	if err == nil {
		result.OpenSteps, _ = b.Legend.InCells(steps, 0)
	}
	return result.forgo(FactOpenSteps, err)
}

func fewestOnBoard(b *board.Board, game *play.Game, from play.State) (moves int, winnable bool, err error) {
	defer b.Resume(game.Place(from.At()), from.Held())()
	answer, err := kept.Solve(b, kept.ItsSteps)
	moves, _ = b.Legend.InCells(answer.Steps, 0)
	return moves, answer.Winnable, err
}

func regionOnBoard(b *board.Board) Region {
	stood, blocked := diagnosis.RegionOnBoard(b)
	return Region{stood, blocked}
}
