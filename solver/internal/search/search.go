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
	if game.Traits.Has(simplifyNeeds) {
		l.simple = play.NewGame(simplify(game.Grid))
	}
	return l
}

// Under returns the level of a variant of the maze.
func (l Level) Under(variant *grid.Grid) Level { return New(play.NewGame(variant), l.Budget) }

// first returns the first engine that suits the level and answers some question.
func (l Level) first(answers func(*engine) bool) *engine {
	return &engines[slices.IndexFunc(engines, func(e engine) bool { return l.simple.Traits.Has(e.needs) && answers(&e) })]
}

func (l Level) wonAtOnce() bool { return l.Game.Won(l.Game.First()) }

// Shortest returns a shortest route, if there is one. With an error, winnable may still be true.
func (l Level) Shortest() (route string, winnable bool, err error) {
	if l.wonAtOnce() {
		return "", true, nil
	}
	return l.first(func(e *engine) bool { return e.shortest != nil }).shortest(l)
}

// ShortestFrom is Shortest from a state of the game.
func (l Level) ShortestFrom(s play.State) (route string, winnable bool, err error) {
	if l.Game.Traits.Has(play.PositionNeeds) {
		return l.Under(l.Game.Position(s)).Shortest()
	}
	return plain.Shortest(l.Game, s, l.Budget)
}

// Winnable reports whether there is a route.
func (l Level) Winnable() (bool, error) {
	if l.wonAtOnce() {
		return true, nil
	}
	return l.first(func(e *engine) bool { return e.winnable != nil }).winnable(l)
}

// Region returns where the plays go in a level that cannot be won.
func (l Level) Region() (play.Region, error) {
	return l.first(func(e *engine) bool { return e.region != nil }).region(l)
}

// Trap returns the fewest moves after which a level that can be won no longer
// can, if there are any. With an error, losable may still be true.
func (l Level) Trap() (route string, losable bool, err error) {
	if l.wonAtOnce() {
		return "", false, nil
	}
	return l.first(func(e *engine) bool { return e.trap != nil }).trap(l)
}
