package search

import (
	"errors"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// briefEffort is about a tenth of a second.
const briefEffort = 1 << 22

// Briefly returns the level with an effort that its searches share, and give up after. It
// lets them cross a large maze a few times, and is the same on every machine.
func (l Level) Briefly() Level {
	l.Budget.Meter(new(briefEffort + 16*int64(len(l.Game.Tiles))))
	return l
}

// Route is Shortest. But if any will do and that is not quick, it returns the first that it finds.
func (l Level) Route(anyWillDo bool) (route string, winnable, shortest bool, err error) {
	known := false // to be winnable
	if anyWillDo {
		if route, known, err = l.Briefly().Shortest(); !worthAnotherWay(err) {
			return route, known, true, err
		}
		route, winnable, err = l.Unpriced().firstRoute()
		if known = known || winnable; !worthAnotherWay(err) { // else greed has led it astray
			return route, known, false, err
		}
	}
	route, winnable, err = l.Shortest()
	return route, winnable || known, true, err
}

// worthAnotherWay holds for the limits that leave time.
func worthAnotherWay(err error) bool {
	return budget.IsFull(err) || errors.Is(err, budget.ErrGaveUp)
}

func (l Level) firstRoute() (route string, winnable bool, err error) {
	if isWalkableLattice(l.simple) {
		route, winnable, err = l.asText().firstRoute()
		return play.Halve(route), winnable, err
	}
	if traits := l.simple.Traits; !traits.Has(play.Straight) && (traits | play.Straight).Has(play.Steps) {
		// A route need not use the diagonals, and there are quicker engines without them.
		straight := l.Under(l.Game.Bent(0, func(legend *grid.Legend) { legend.Diagonals = false }))
		if route, winnable, err = straight.firstRoute(); winnable && err == nil {
			return route, true, nil
		}
	}
	return l.first(func(e *engine) bool { return e.anyRoute != nil }).anyRoute(l)
}
