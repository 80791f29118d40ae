// Package push searches levels in which boxes must be pushed onto targets, and
// nothing else happens.
//
// A walk between pushes can always be taken back, so the search stands only on
// the positions just after a push (walker.go). It is A*, and its bound is the
// fewest pushes that give each target a box of its own (matching.go). It drops a
// position in which a box can get to no target, or boxes jam each other (floor.go),
// or two boxes could not both be brought to targets (pairs.go).
package push

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// Needs are the traits of a game that it can search.
const Needs = play.FourWay | play.UnitCost | play.NoJumps | play.TwoWay | play.OnGround | play.OnlyBoxes

// A level has what all the searches of one game share.
type level struct {
	floor   *Floor
	walker  *walker
	matcher *matcher
	first   position
	welcome []bool // by cell: a box may be pushed there without losing at once

	pairs      *pairs // nil until they are worth making
	untilPairs int
}

func newLevel(game *play.Game, b *budget.Budget) (*level, error) {
	if err := b.Reserve(walkerBytes * len(game.Tiles)); err != nil {
		return nil, err
	}
	floor, err := NewFloor(game, b)
	if err != nil {
		return nil, err
	}
	l := &level{floor: floor, walker: newWalker(game), first: firstPosition(game), welcome: floor.takes}
	if l.matcher = newMatcher(floor, len(l.first)-1); !floor.spare {
		l.welcome, l.untilPairs = floor.live, floor.turnsBeforePairs()
	}
	return l, nil
}

func firstPosition(game *play.Game) position {
	first := make(position, 1, 1+game.Count(grid.Box))
	first.Place(game.Start)
	for box := range game.Boxes(game.First()) {
		first = append(first, uint32(box))
	}
	return first
}

// bound returns the fewest pushes that could win, or never. If a box has just been pushed, any new jam has that one.
func (l *level) bound(boxes []uint32, pushed grid.Cell, b *budget.Budget) (int32, error) {
	f, filled := l.floor, l.walker.filled
	fill(filled, boxes, true)
	jammed := (pushed == 0 || !f.canMove(pushed, filled)) && f.jammed(boxes, filled) != 0
	if fill(filled, boxes, false); jammed {
		return never, nil
	}
	return l.matcher.pushes(boxes, b)
}

// Shortest returns a route of the fewest moves, if there is one.
func Shortest(game *play.Game, b budget.Budget) (route string, winnable bool, err error) {
	return win(game, fewestMoves, b)
}

// AnyRoute returns some route, if there is one.
func AnyRoute(game *play.Game, b budget.Budget) (route string, winnable bool, err error) {
	return win(game, anyWin, b)
}

func win(game *play.Game, by order, b budget.Budget) (route string, winnable bool, err error) {
	if game.Count(grid.Box) < len(game.CellsWith(grid.Target)) {
		return "", false, nil
	}
	l, err := newLevel(game, &b)
	if err != nil {
		return "", false, err
	}
	defer l.walker.release()
	s := search{level: l, order: by, budget: b}
	won, err := s.run(l.first, func(w int32) (bool, error) { return s.wins(w), nil })
	if won == nowhere || err != nil {
		return "", false, err
	}
	return s.route(won), true, nil
}
