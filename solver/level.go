package solver

import (
	"cmp"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/general"
	"github.com/mazeq/mazeq/solver/internal/whatif"
)

// A level is the general engine, for a maze under any rules.
type level struct {
	grid    *grid.Grid
	allowed budget.Budget
}

func (l *level) solve() (Result, error) {
	route, winnable, err := whatif.Shortest(l.grid, l.allowed)
	switch {
	case err != nil:
		return Result{SurelyWinnable: winnable}, err
	case winnable:
		return Result{Solved: true, Steps: len(route), Route: route, KeyOrder: keyOrder(play.NewGame(l.grid), route)}, nil
	}

	var result Result
	inquiry := whatif.NewInquiry(l.grid, l.allowed)
	cause, err := inquiry.Cause()
	if err != nil && !isLimit(err) {
		return Result{}, err
	}
	result.Code, result.Reason = Code(cause.Code), cause.Reason
	evidence, err := inquiry.Evidence()
	result.ReachableKeys, result.BlockedDoors, result.ReachableCells = evidence.Keys, evidence.Doors, evidence.Cells
	err = result.forgo(FactReach, err)
	return result, err
}

// keyOrder replays a route. No route that a search gives goes out unchecked by Step.
func keyOrder(game *play.Game, route string) string {
	var order []rune
	var seen grid.KeySet
	s, legal := game.First(), true
	for _, letter := range []byte(route) {
		move, _ := play.MoveOf(letter)
		event := game.Step(s, move)
		legal = legal && event.Allowed()
		if tile := game.Tiles[s.At()]; tile.Role() == grid.Key && !seen.Has(tile.Kind()) {
			order, seen = append(order, game.Symbols(grid.Key)[tile.Kind()]), seen|1<<tile.Kind()
		}
	}
	if !legal || !game.Won(s) {
		panic("solver: a search gave a route that does not win")
	}
	return string(order)
}

// analyze leaves for last what is likeliest to use up the time.
func (l *level) analyze(result *Result) error {
	if !result.Solved {
		return l.openSteps(result)
	}
	var err error
	result.NeededKeys, err = whatif.NeededKeys(l.grid, l.allowed)
	if err := result.forgo(FactNeededKeys, err); err != nil {
		return err
	}
	return cmp.Or(l.openSteps(result), l.trap(result))
}

func (l *level) openSteps(result *Result) error {
	opened, differs := whatif.Opened(l.grid)
	switch {
	case !differs && result.Solved:
		result.OpenSteps = result.Steps
	case differs:
		route, winnable, err := whatif.Shortest(opened, l.allowed)
		if winnable && err == nil {
			result.OpenSteps = len(route)
		}
		return result.forgo(FactOpenSteps, err)
	}
	return nil
}

func (l *level) trap(result *Result) error {
	route, losable, err := general.New(l.grid).Trap(l.allowed)
	result.Losable, result.TrapSteps, result.TrapRoute = losable, len(route), string(route)
	if losable {
		return result.forgo(FactTrap, err)
	}
	return result.forgo(FactLosable|FactTrap, err)
}

func (l *level) movesLeft(game *play.Game, from play.State) (int, error) {
	route, winnable, err := whatif.Shortest(game.Position(from), l.allowed)
	if !winnable {
		return -1, err
	}
	return len(route), err
}

func (l *level) region() (Region, error) {
	stood, blocked, err := whatif.NewInquiry(l.grid, l.allowed).Region()
	return Region{stood, blocked}, err
}
