package solver

import (
	"cmp"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/diagnosis"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// These answer for a maze under any rules.

func solveLevel(l search.Level, anyRoute bool) (Result, error) {
	route, winnable, shortest, err := l.Route(anyRoute)
	switch {
	case err != nil:
		return Result{SurelyWinnable: winnable}, err
	case winnable:
		result := solvedBy(l.Game, route)
		result.MaybeLonger = !shortest
		return result, nil
	}
	return diagnose(l)
}

// diagnose is for a level that has no route.
func diagnose(l search.Level) (Result, error) {
	inquiry := diagnosis.NewInquiry(l)
	cause, err := inquiry.Cause()
	if err != nil && !budget.IsLimit(err) {
		return Result{}, err
	}
	reach, err := inquiry.Reach()
	result := unsolvable(cause, reach)
	err = result.forgo(FactReach, err)
	return result, err
}

// solvedBy replays a route, and so checks it. Only the routes of a board or a chart do not come this way.
func solvedBy(game *play.Game, route string) Result {
	var order []rune
	var seen grid.KeySet
	var cost play.Cost
	s, made := game.First(), 0
	for next := range game.Trace(s, route) {
		made, cost = made+1, cost.Plus(game.Cost(next.Price))
		if tile := game.Tiles[next.To]; tile.Role() == grid.Key && !seen.Has(tile.Kind()) {
			order, seen = append(order, game.Symbols(grid.Key)[tile.Kind()]), seen|1<<tile.Kind()
		}
	}
	if made < play.Count(route) || !game.Won(s) {
		panic("solver: a search gave a route that does not win")
	}
	return Result{Solved: true, Cost: cost.Float(), Steps: made, Route: route, KeyOrder: string(order)}
}

// analyzeLevel leaves for last what is likeliest to use up the time.
func analyzeLevel(l search.Level, result *Result) (err error) {
	switch {
	case !l.Game.Traits.Has(diagnosis.Needs) && result.Solved:
		result.Unknown |= FactNeededKeys | FactOpenSteps
		return trap(l, result)
	case !l.Game.Traits.Has(diagnosis.Needs):
		result.Unknown |= FactOpenSteps
		return nil
	case !result.Solved:
		return openSteps(l, result)
	}
	result.NeededKeys, err = diagnosis.NeededKeys(l)
	if err := result.forgo(FactNeededKeys, err); err != nil {
		return err
	}
	return cmp.Or(openSteps(l, result), trap(l, result))
}

func openSteps(l search.Level, result *Result) error {
	opened, differs := diagnosis.Opened(l)
	if result.MaybeLonger {
		opened = opened.Briefly()
	}
	switch {
	case !differs && result.Solved && !result.MaybeLonger && l.Game.Traits.Has(play.UnitCost):
		result.OpenSteps = result.Steps
	case differs || result.Solved:
		route, winnable, err := opened.Unpriced().Shortest()
		if winnable && err == nil {
			result.OpenSteps = play.Count(route)
		}
		return result.forgo(FactOpenSteps, err)
	}
	return nil
}

func trap(l search.Level, result *Result) error {
	route, losable, err := l.Trap()
	result.Losable, result.TrapSteps, result.TrapRoute = losable, play.Count(route), route
	if route != "" {
		result.TrapReason = diagnosis.OfTrap(l.Game, route)
	}
	if losable {
		return result.forgo(FactTrap, err)
	}
	return result.forgo(FactLosable|FactTrap, err)
}

func regionOfLevel(l search.Level) (Region, error) {
	r, err := l.Region()
	if err != nil {
		return Region{}, err
	}
	g := l.Game
	region := Region{Blocked: make([]bool, g.Height*g.Width)}
	for row := range g.Height {
		region.Stood = append(region.Stood, r.Stood[g.Cell(grid.Place{Row: row}):][:g.Width]...)
	}
	for _, at := range r.Blocked {
		p := g.Place(at)
		region.Blocked[p.Row*g.Width+p.Column] = true
	}
	return region, nil
}
