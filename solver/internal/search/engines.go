package search

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/corners"
	"github.com/mazeq/mazeq/solver/internal/general"
	"github.com/mazeq/mazeq/solver/internal/kept"
	"github.com/mazeq/mazeq/solver/internal/layers"
	"github.com/mazeq/mazeq/solver/internal/plain"
	"github.com/mazeq/mazeq/solver/internal/push"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// An engine answers some of the questions of a Level, if that has the traits it needs.
type engine struct {
	name     string
	needs    play.Traits
	shortest func(Level) (route string, winnable bool, err error)
	anyRoute func(Level) (route string, winnable bool, err error)
	winnable func(Level) (bool, error)
	region   func(Level) (play.Region, error)
	trap     func(Level) (route string, losable bool, err error)
	lost     func(Level) (play.State, error) // if that is quicker than its trap
}

// engines is the one table that chooses. A question goes to the first that
// answers it and whose needs are met.
//
// A board can also be loaded from a maze's text, many times faster than a grid
// is made. So package solver tries that first, under the same needs.
var engines = []engine{{
	name: "kept keys", needs: board.Needs,
	shortest: onPlanes,
}, {
	name: "descent", needs: general.DescentNeeds,
	shortest: func(l Level) (string, bool, error) { return general.Descend(l.simple, l.Budget) },
	anyRoute: func(l Level) (string, bool, error) { return general.Descend(l.simple, l.Budget) },
	winnable: func(l Level) (bool, error) { return found(general.Descend(l.simple, l.Budget)) },
	region: func(l Level) (play.Region, error) {
		return l.withBlocked(general.DescendEverywhere(l.simple, l.Budget))
	},
}, {
	name: "landmarks", needs: general.Needs,
	shortest: func(l Level) (string, bool, error) { return general.New(l.simple).Shortest(l.Budget) },
	anyRoute: func(l Level) (string, bool, error) { return general.New(l.simple).AnyRoute(l.Budget) },
	winnable: func(l Level) (bool, error) { return general.New(l.simple).Winnable(l.Budget) },
	region:   func(l Level) (play.Region, error) { return l.withBlocked(general.New(l.simple).Region(l.Budget)) },
	trap:     func(l Level) (string, bool, error) { return general.New(l.simple).Trap(l.Budget) },
	lost:     func(l Level) (play.State, error) { return general.New(l.simple).Lost(l.Budget) },
}, {
	name: "no way to lose", needs: play.Undoable,
	trap: func(Level) (string, bool, error) { return "", false, nil },
}, {
	name: "corners", needs: corners.Needs,
	shortest: aroundCorners,
}, {
	name: "pushes", needs: push.Needs,
	shortest: func(l Level) (string, bool, error) { return push.Shortest(l.simple, l.Budget) },
	anyRoute: func(l Level) (string, bool, error) { return push.AnyRoute(l.simple, l.Budget) },
	winnable: func(l Level) (bool, error) { return found(push.Shortest(l.simple, l.Budget)) },
	region:   func(l Level) (play.Region, error) { return l.withBlocked(push.Region(l.simple, l.Budget)) },
	trap:     func(l Level) (string, bool, error) { return push.Trap(l.simple, l.Budget) },
}, {
	name: "layers", needs: layers.Needs,
	shortest: func(l Level) (string, bool, error) { return layers.Shortest(l.simple, l.Budget) },
	winnable: func(l Level) (bool, error) { return found(layers.Shortest(l.simple, l.Budget)) },
	region:   func(l Level) (play.Region, error) { return layers.Region(l.Game, l.Budget) },
}, {
	name:     "plain",
	shortest: func(l Level) (string, bool, error) { return plain.Shortest(l.simple, l.simple.First(), l.Budget) },
	anyRoute: func(l Level) (string, bool, error) { return plain.AnyRoute(l.simple, l.Budget) },
	winnable: func(l Level) (bool, error) { return found(plain.Shortest(l.simple, l.simple.First(), l.Budget)) },
	region:   func(l Level) (play.Region, error) { return plain.Region(l.Game, l.Budget) },
	trap:     func(l Level) (string, bool, error) { return plain.Trap(l.simple, l.Budget) },
}}

func found(_ string, winnable bool, err error) (bool, error) { return winnable, err }

// onPlanes serves a level of which only kept keys are left, as once its doors
// are open, or once the keys in hand have made floor of theirs.
func onPlanes(l Level) (route string, winnable bool, err error) {
	b := board.Of(l.simple.Grid, l.Budget)
	defer b.Release()
	answer, err := kept.Solve(b, kept.ItsMoves)
	return answer.Route, answer.Winnable, err
}

func aroundCorners(l Level) (route string, winnable bool, err error) {
	chart, err := corners.NewChart(l.simple.Grid, l.Budget)
	if err != nil {
		return "", false, err
	}
	found, winnable, err := chart.Shortest(l.simple.Start, l.simple.Marks[0], l.Budget)
	return found.Moves, winnable, err
}

// withBlocked finds what stops the plays. The simple game has a wall for a door that has no key.
func (l Level) withBlocked(r reach.Region, err error) (play.Region, error) {
	if err != nil {
		return play.Region{}, err
	}
	g, region := l.Game, play.Region{Stood: r.Stood}
	for _, at := range g.Marks {
		role := g.Tiles[at].Role()
		canBeShut := role == grid.Door || role == grid.Gate || role == grid.OpenGate || role == grid.Exit
		entered := r.Stood[at] && (at != g.Start || r.BackAtExit)
		headsThere := func(move play.Move) bool {
			from := g.Beside(at, move.Opposite())
			_, allowed := g.Ahead(from, move)
			return allowed && r.Stood[from]
		}
		if canBeShut && !entered && slices.ContainsFunc(play.Moves[:], headsThere) {
			region.Blocked = append(region.Blocked, at)
		}
	}
	return region, nil
}
