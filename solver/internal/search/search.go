// Package search answers the questions about a level, each with the fastest
// engine whose needs the level meets. engines.go has the table.
package search

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/plain"
)

// A Level is a game, with the budget that each of its searches has.
type Level struct {
	Game   *play.Game
	Budget budget.Budget

	simple *play.Game // the same plays, without what makes no difference
}

// New returns the level of a game.
func New(game *play.Game, b budget.Budget) Level {
	l := Level{game, b, game}
	if game.Traits.Has(simplifyNeeds) && !game.Traits.Has(play.Octile) { // which leaves nothing to simplify
		l.simple = play.NewGame(simplify(game.Grid))
	}
	return l
}

// Under returns the level of a variant of the maze.
func (l Level) Under(variant *grid.Grid) Level { return New(play.NewGame(variant), l.Budget) }

// Unpriced returns the same level with every move costing 1, which faster
// engines may take. Only the least cost depends on prices.
func (l Level) Unpriced() Level {
	if l.Game.Traits.Has(play.UnitCost) {
		return l
	}
	return l.Under(l.Game.Bent(grid.Costly, func(legend *grid.Legend) { legend.RootTwo = false }))
}

// first returns the first engine that suits the level and answers some question.
func (l Level) first(answers func(*engine) bool) *engine {
	return &engines[slices.IndexFunc(engines, func(e engine) bool { return l.simple.Traits.Has(e.needs) && answers(&e) })]
}

func findsRoutes(e *engine) bool { return e.shortest != nil }

func (l Level) wonAtOnce() bool { return l.Game.Won(l.Game.First()) }

// Shortest returns a route of the least cost, and of the fewest moves at that
// cost, if there is one. With an error, winnable may still be true.
func (l Level) Shortest() (route string, winnable bool, err error) {
	switch traits := l.simple.Traits; {
	case l.wonAtOnce():
		return "", true, nil
	case isWalkableLattice(l.simple):
		route, winnable, err = l.asText().Shortest()
		return play.Halve(route), winnable, err
	case !traits.Has(play.UnitCost) && (traits | play.UnitCost).Has(play.Steps) && !traits.Has(play.OnlyTolls):
		// Among keys and items, it is far quicker to learn that there is no route without the prices.
		if winnable, err = l.Winnable(); !winnable && err == nil {
			return "", false, nil
		}
	}
	route, found, err := l.first(findsRoutes).shortest(l)
	return route, winnable || found, err
}

// ShortestFrom returns a route of the fewest moves from a state, whatever it costs.
func (l Level) ShortestFrom(s play.State) (route string, winnable bool, err error) {
	if l.Game.Traits.Has(play.PositionNeeds) {
		return l.Under(l.Game.Position(s)).Unpriced().Shortest()
	}
	return plain.Shortest(l.Unpriced().Game, s, l.Budget)
}

// Winnable reports whether there is a route.
func (l Level) Winnable() (bool, error) {
	switch l = l.Unpriced(); {
	case l.wonAtOnce():
		return true, nil
	case isWalkableLattice(l.simple):
		return l.asText().Winnable()
	}
	return l.first(func(e *engine) bool { return e.winnable != nil }).winnable(l)
}

// Region returns where the plays go in a level that cannot be won.
func (l Level) Region() (play.Region, error) {
	l = l.Unpriced()
	return l.first(func(e *engine) bool { return e.region != nil }).region(l)
}

// Trap returns the fewest moves after which a level that can be won no longer
// can, if there are any. With an error, losable may still be true.
func (l Level) Trap() (route string, losable bool, err error) {
	if l = l.Unpriced(); l.wonAtOnce() {
		return "", false, nil
	}
	return l.first(func(e *engine) bool { return e.trap != nil }).trap(l)
}
