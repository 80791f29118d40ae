package push

import (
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
	outer, p := search{level: l, order: nearest, budget: b}, l.first.Clone()
	lost, err := outer.run(l.first, func(w int32) (bool, error) {
		if w == 0 {
			return false, nil
		}
		inner := search{level: l, order: anyWin, budget: outer.budget}
		won, err := inner.run(outer.position(w, p), func(w int32) (bool, error) { return inner.wins(w) || winners.Has(inner.position(w, p)), nil })
		for w := won; w != nowhere; w = inner.ways[w].parent {
			if _, isNew := winners.Add(inner.position(w, p)); isNew {
				outer.budget.Spend(p.Bytes())
			}
		}
		return won == nowhere, err
	})
	if lost == nowhere || err != nil {
		return "", outer.sawLost, err
	}
	return outer.route(lost), true, nil
}

// regionEffort, in cells walked, is a second or two. A region is only evidence.
const regionEffort = 1 << 25

// Region returns where the plays go in a game that cannot be won. It searches
// depth first, and ends once they have been wherever the walls allow.
func Region(game *play.Game, b budget.Budget) (reach.Region, error) {
	if err := b.Reserve((walkerBytes + 2) * len(game.Tiles)); err != nil {
		return reach.Region{}, err
	}
	w, first := newWalker(game), firstPosition(game)
	defer w.release()
	w.flood(first[:1])
	region, unseen := reach.Region{Stood: make([]bool, len(game.Tiles)), BackAtExit: true}, len(w.walked) // no exit is ever shut

	var positions play.Set
	takes, there := takingBoxes(game), first.Clone()
	positions.Add(first)
	for stack, effort := []int32{0}, 0; len(stack) > 0 && unseen > 0; effort += len(w.walked) + len(first) {
		if effort > regionEffort+len(game.Tiles) {
			return region, budget.ErrGaveUp
		}
		here := positions.At(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		w.flood(here)
		for _, at := range w.walked {
			if !region.Stood[at] {
				region.Stood[at], unseen = true, unseen-1
			}
		}
		for _, by := range w.shovesFrom(here, takes) {
			by.after(here, there)
			if p, isNew := positions.Add(there); isNew {
				stack = append(stack, p)
				b.Spend(there.Bytes() + 8)
			}
			if err := b.CheckMemory(); err != nil {
				return region, err
			}
		}
		if err := b.Check(); err != nil {
			return region, err
		}
	}
	return region, nil
}
