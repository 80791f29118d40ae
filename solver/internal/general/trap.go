package general

import (
	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// searchTrap goes through the states from the nearest outwards, until it finds
// one that cannot win.
//
// On a reversible map only opening a door can lose, and the others are not
// asked. On any other, a single step can, so each cell that is not plain is a
// landmark, and so is the floor beside it. There, leaving a key lying may be the
// very mistake, so no leg is dropped.
func searchTrap(game *play.Game, areas *reach.Map, p patience, b *budget.Budget) (route []byte, found bool, err error) {
	w := borrowWalker(game, b)
	defer w.release()
	landmarks := changers(game)
	if !areas.Reversible {
		landmarks = append(landmarks, marksAndTheirSides(game)...)
	}
	f := frontier{network: newNetwork(w, b, landmarks, p.surveys), budget: b}
	f.network.viaPickups = areas.Reversible
	explorer := areas.NewExplorer(b)
	byItems := kin{game: game, budget: b, mask: game.NewMask(cellsOf(game, grid.Item.Tile(0))...)}
	f.begin()

	for {
		state, err := f.next()
		if err != nil || state == noParent {
			return nil, false, err
		}
		here, way := f.states.At(state), f.ways[state]
		if game.Won(here) || !isLeanest(&byItems, here) {
			continue
		}
		if way.parent != noParent && mayLose(game, areas, f.states.At(way.parent), here) {
			switch canWin, err := explorer.CanWin(here); {
			case err != nil:
				return nil, false, err
			case !canWin:
				return f.route(state), true, nil
			}
		}
		if err := f.goOn(state, func(child int32, _ play.Event) { f.enqueue(child, 0) }); err != nil {
			return nil, false, err
		}
	}
}

// mayLose reports whether a leg between two states can be the mistake.
func mayLose(game *play.Game, areas *reach.Map, from, to play.State) bool {
	if areas.Reversible {
		return game.Meet(from, to.At()) == play.OpenedDoor
	}
	return !game.Tiles[from.At()].Plain() || !game.Tiles[to.At()].Plain()
}

func marksAndTheirSides(game *play.Game) (cells []grid.Cell) {
	for _, at := range game.Marks {
		cells = append(cells, at)
		for _, move := range play.Moves {
			if side, allowed := game.Ahead(at, move); allowed {
				cells = append(cells, side)
			}
		}
	}
	return cells
}

// isLeanest reports whether no earlier state was the same but for having taken
// fewer items. Items open nothing but the way to win, so such a one can make
// every mistake that this one can.
func isLeanest(byItems *kin, s play.State) bool {
	if byItems.game.Count(grid.Item) == 0 {
		return true
	}
	group := byItems.of(s)
	for i := range group.marks {
		if tookNoMore(group.state(i, len(s)), s, byItems.mask) {
			return false
		}
	}
	byItems.join(group, s, mark{})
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
