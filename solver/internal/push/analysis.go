package push

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// Trap returns the fewest moves after which a game that can be won no longer
// can, if there are any. With an error, losable may still be true.
//
// It tries the positions from the nearest, and looks for any win from each. Those
// on the way to a win are remembered, and end later searches early.
func Trap(game *play.Game, b budget.Budget) (route string, losable bool, err error) {
	l, err := newLevel(game, &b)
	if err != nil {
		return "", false, err
	}
	defer l.walker.release()
	var winners play.Set
	nearest := search{level: l, budget: b, rank: func(w way) int32 {
		losable = losable || w.pushesLeft == never && w.moves > 0
		return w.moves
	}}
	lost, err := nearest.run(l.first, func(p int32) (bool, error) {
		if p == 0 {
			return false, nil
		}
		greedy := search{level: l, budget: nearest.budget, rank: func(w way) int32 { return w.pushesLeft }}
		won, err := greedy.run(nearest.positions.At(p), func(q int32) (bool, error) {
			return greedy.ways[q].pushesLeft == 0 || winners.Has(greedy.positions.At(q)), nil
		})
		for q := won; q != nowhere; q = greedy.ways[q].parent {
			if _, isNew := winners.Add(greedy.positions.At(q)); isNew {
				nearest.budget.Spend(l.first.Bytes())
			}
		}
		return won == nowhere, err
	})
	if lost == nowhere || err != nil {
		return "", losable, err
	}
	return nearest.route(lost), true, nil
}

// regionEffort, in cells walked, is a second or two. A region is only evidence.
const regionEffort = 1 << 25

// Region returns where the plays go in a game that cannot be won. It searches
// depth first, and ends once they have been wherever the walls allow.
func Region(game *play.Game, b budget.Budget) (reach.Region, error) {
	if err := b.Reserve((walkerBytes + 1) * len(game.Tiles)); err != nil {
		return reach.Region{}, err
	}
	w, first := newWalker(game), firstPosition(game)
	defer w.release()
	w.walk(first[:1], true)
	region, unseen := reach.Region{Stood: make([]bool, len(game.Tiles)), BackAtExit: true}, len(w.walked) // no exit is ever shut

	var positions play.Set
	positions.Add(first)
	for stack, effort := []int32{0}, 0; len(stack) > 0 && unseen > 0; effort += len(w.walked) + len(first) {
		if effort > regionEffort+len(game.Tiles) {
			return region, budget.ErrGaveUp
		}
		here := positions.At(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		w.walk(here, true)
		for _, at := range w.walked {
			if !region.Stood[at] {
				region.Stood[at], unseen = true, unseen-1
			}
		}
		for _, there := range w.successors(here, first) {
			if p, isNew := positions.Add(there); isNew {
				stack = append(stack, p)
				b.Spend(there.Bytes() + 8)
			}
		}
		if err := b.Check(); err != nil {
			return region, err
		}
	}
	return region, nil
}

func firstPosition(game *play.Game) position {
	first := make(position, 1, 1+game.Count(grid.Box))
	first.Place(game.Start)
	for box := range game.Boxes(game.First()) {
		first = append(first, uint32(box))
	}
	return first
}
