// Package general searches levels that are walked cell by cell, whatever lies on them.
//
// Package reach first settles whether there is a route, which needs no
// distances. The fewest moves then come from A* over whole states (search.go),
// which stands only on landmarks, the cells where a state can change, and walks
// the legs between them in one go (legs.go). Its speed lies in the lower bounds
// (bound.go), in dropping idle detours (bypass.go), and in putting off states that
// others have outdone (rivals.go). Where nothing can be picked up or flipped, a
// state is only a cell and the keys left, and descent.go takes its place.
package general

import (
	"errors"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// Needs are the traits that a Level needs.
const Needs = play.Steps | play.OnGround

// patience says when a search turns from one method to another. No answer depends on it.
type patience struct {
	firstEffort int // nodes visited to settle whether there is a route, before the search for the shortest
	surveys     int // landmarks surveyed in full, before single moves must pay for more
	rivalsAfter int // states gone on from, before rivals are worth their table
}

// Each is a fraction of a second at most.
var usual = patience{firstEffort: 1 << 24, surveys: 64, rivalsAfter: 1 << 10}

// smallLevel is about the most keys and doors whose states all fit in memory.
const smallLevel = 26

// A Level answers questions about one maze, each within a budget of its own.
// It is not safe for concurrent use.
type Level struct {
	game     *play.Game
	patience patience
	areas    *reach.Map // made when first needed
}

// New returns the level of a game that is not won at once.
func New(game *play.Game) *Level { return &Level{game: game, patience: usual} }

func (l *Level) mapWithin(b *budget.Budget) (*reach.Map, error) {
	if err := b.Reserve(reach.MapBytes(l.game)); err != nil {
		return nil, err
	}
	if l.areas == nil {
		l.areas = reach.NewMap(l.game)
	}
	return l.areas, nil
}

// Shortest returns a shortest route, if there is one. With an error, winnable
// may still be true.
func (l *Level) Shortest(b budget.Budget) (route string, winnable bool, err error) {
	winnable, undecided := l.explore(b, l.patience.firstEffort)
	if !winnable && undecided == nil {
		return "", false, nil
	}
	route, found, err := l.search(b)
	if budget.IsFull(err) && errors.Is(undecided, budget.ErrGaveUp) {
		winnable, undecided = l.explore(b, 0)
	}
	if !winnable && undecided == nil {
		return "", false, nil
	}
	return route, winnable || found, err
}

func (l *Level) search(b budget.Budget) (route string, found bool, err error) {
	areas, err := l.mapWithin(&b)
	if err != nil {
		return "", false, err
	}
	return searchRoute(l.game, areas, l.patience, &b)
}

// Winnable reports whether there is a route.
func (l *Level) Winnable(b budget.Budget) (bool, error) { return l.explore(b, 0) }

func (l *Level) explore(b budget.Budget, effort int) (bool, error) {
	areas, err := l.mapWithin(&b)
	if err != nil {
		return false, err
	}
	return areas.NewExplorer(&b, effort).CanWin(l.game.First())
}

// Region returns where the plays go in a level that cannot be won.
func (l *Level) Region(b budget.Budget) (reach.Region, error) {
	areas, err := l.mapWithin(&b)
	if err != nil {
		return reach.Region{}, err
	}
	return areas.Region(b)
}

// Lost returns any state that cannot win in a level that can be won, or nil.
func (l *Level) Lost(b budget.Budget) (play.State, error) {
	areas, err := l.mapWithin(&b)
	if err != nil {
		return nil, err
	}
	return anyLost(l.game, areas, b)
}

// Trap returns the fewest moves after which a level that can be won no longer
// can, if there are any. With an error, losable may still be true.
//
// The search for those moves has no bounds, and among many spent keys would only
// take long to fill the memory. So it gets a quarter there.
func (l *Level) Trap(b budget.Budget) (route string, losable bool, err error) {
	areas, err := l.mapWithin(&b)
	if err != nil {
		return "", false, err
	}
	if lost, err := anyLost(l.game, areas, b); lost == nil {
		return "", false, err
	}
	if l.game.Count(grid.Key)+l.game.Count(grid.Door) > smallLevel && l.game.Spent != 0 {
		b = b.Part(4)
	}
	route, err = searchTrap(l.game, areas, l.patience, b)
	return route, true, err
}
