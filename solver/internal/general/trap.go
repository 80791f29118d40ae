package general

import (
	"cmp"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// anyLost returns a state that some play reaches and that cannot win, or nil. Moves
// do not count here, so it crosses an area in one hop.
func anyLost(game *play.Game, areas *reach.Map, b budget.Budget) (play.State, error) {
	if areas.Reversible {
		return areas.Stuck(b)
	}
	var hops []leg
	f := frontier{game: game, budget: &b}
	lost, err := firstLost(&f, areas, func(at grid.Cell) ([]leg, error) {
		hops = hops[:0]
		for entered := range areas.Hops(at) {
			hops = append(hops, leg{entered, 1})
		}
		return hops, nil
	})
	if lost == noParent {
		return nil, err
	}
	return f.states.At(lost), nil
}

// searchTrap returns the fewest moves to such a state, in a game that has one.
//
// On a reversible map only opening a door can lose. On any other, a single step
// can, so each cell that is not plain is a landmark, and so is the floor beside
// it. There, leaving a key lying may be the very mistake, so no leg is dropped.
func searchTrap(game *play.Game, areas *reach.Map, p patience, b budget.Budget) (route string, err error) {
	landmarks := changers(game)
	if !areas.Reversible {
		landmarks = append(landmarks, marksAndTheirSides(game)...)
	}
	n, err := newNetwork(game, &b, landmarks, p.surveys)
	if err != nil {
		return "", err
	}
	defer n.walker.release()
	n.viaPickups = areas.Reversible
	f := frontier{game: game, budget: &b}
	lost, err := firstLost(&f, areas, n.from)
	if err != nil {
		return "", err
	}
	return f.route(n, lost), nil
}

// firstLost goes through the states from the nearest outwards, and returns the
// first that cannot win, or noParent.
func firstLost(f *frontier, areas *reach.Map, legsFrom func(grid.Cell) ([]leg, error)) (state int32, err error) {
	explorer := areas.NewExplorer(f.budget, 0)
	byItems := kin[[]play.State]{game: f.game, budget: f.budget, mask: f.game.NewMask(cellsOf(f.game, grid.Item.Tile(0))...)}
	for f.begin(); err == nil; {
		state, err = f.next()
		if err != nil || state == noParent {
			break
		}
		here, parent := f.states.At(state), f.ways[state].parent
		if f.game.Won(here) || !isLeanest(&byItems, here) {
			continue
		}
		canWin := true
		if parent != noParent && areas.MayLose(f.states.At(parent), here.At()) {
			canWin, err = explorer.CanWin(here)
		}
		if err == nil && !canWin {
			return state, nil
		}
		legs, legsErr := legsFrom(here.At())
		err = cmp.Or(err, legsErr, f.goOn(state, legs, func(child int32, _ play.Event) { f.enqueue(child, 0) }))
	}
	return noParent, err
}

func marksAndTheirSides(game *play.Game) (cells []grid.Cell) {
	for _, at := range game.Marks {
		cells = append(cells, at)
		for _, move := range play.Moves {
			if side, allowed := game.Facing(at, move); allowed {
				cells = append(cells, side)
			}
		}
	}
	return cells
}

// isLeanest reports whether no earlier state was the same but for having taken
// fewer items. Items open nothing but the way to win, so such a one can make
// every mistake that this one can.
func isLeanest(byItems *kin[[]play.State], s play.State) bool {
	if byItems.game.Count(grid.Item) == 0 {
		return true
	}
	group := byItems.of(s)
	for _, earlier := range *group {
		if tookNoMore(earlier, s, byItems.mask) {
			return false
		}
	}
	*group = append(*group, s)
	byItems.budget.Spend(48)
	return true
}

func tookNoMore(a, b play.State, among play.Mask) bool {
	for i, cells := range among {
		if a[i]&^b[i]&cells != 0 {
			return false
		}
	}
	return true
}
