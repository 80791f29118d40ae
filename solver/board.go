package solver

import (
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/diagnosis"
	"github.com/mazeq/mazeq/solver/internal/kept"
)

// These answer for a maze whose text makes a board, with no grid ever made.

func solveOnBoard(b *board.Board) (result Result, err error) {
	answer, err := kept.Solve(b)
	switch {
	case err != nil:
		return Result{SurelyWinnable: answer.Winnable}, err
	case answer.Winnable:
		route := routeOn(b, answer)
		return Result{Solved: true, Cost: float64(len(route)), Steps: len(route), Route: route, KeyOrder: answer.KeyOrder}, nil
	}
	return unsolvable(diagnosis.OfBoard(b, answer.Region)), nil
}

// routeOn counts in cells, where the board has the text of a lattice.
func routeOn(b *board.Board, answer kept.Answer) string {
	if b.Legend.Between {
		return play.Halve(answer.Route)
	}
	return answer.Route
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

func shortestOnBoard(b *board.Board, game *play.Game, from play.State) (route string, winnable bool, err error) {
	defer b.Resume(game.Place(from.At()), from.Held())()
	answer, err := kept.Solve(b)
	return routeOn(b, answer), answer.Winnable, err
}

func regionOnBoard(b *board.Board) Region {
	stood, blocked := diagnosis.RegionOnBoard(b)
	return Region{stood, blocked}
}
