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
func searchTrap(game *play.Game, areas *reach.Map, b *budget.Budget) (route []byte, found bool, err error) {
	w := borrowWalker(game, b)
	defer w.release()
	landmarks := changers(game)
	if !areas.Reversible {
		landmarks = append(landmarks, marksAndTheirSides(game)...)
	}
	f := frontier{network: newNetwork(w, b, landmarks, areas.Reversible), budget: b}
	explorer, leanest := areas.NewExplorer(b), leanest{game: game, frontier: &f}
	next := game.First()
	first, _ := f.improve(next, arrival{parent: noParent})
	f.enqueue(first, 0)

	for {
		state, err := f.next()
		if err != nil || state == noParent {
			return nil, false, err
		}
		here, way := f.states.At(state), f.ways[state]
		if game.Won(here) || !leanest.admits(state) {
			continue
		}
		if way.parent != noParent && mayLose(game, areas, f.states.At(way.parent), here) {
			if canWin, err := explorer.CanWin(here); err != nil {
				return nil, false, err
			} else if !canWin {
				return f.route(state), true, nil
			}
		}
		legs, err := f.network.from(here.At())
		if err != nil {
			return nil, false, err
		}
		for _, l := range legs {
			copy(next, here)
			if !game.Enter(next, l.entered).Allowed() {
				continue
			}
			if child, improved := f.improve(next, arrival{way.steps + l.steps, state}); improved {
				f.enqueue(child, 0)
			}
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

// leanest passes over a state if an earlier one was the same but for having
// taken fewer items. Items open nothing but the way to win, so that one can make
// every mistake that this one can.
type leanest struct {
	game     *play.Game
	frontier *frontier
	others   play.Set  // the states without their items
	admitted [][]int32 // by those
	buffer   play.State
}

func (l *leanest) admits(state int32) bool {
	if l.game.Count(grid.Item) == 0 {
		return true
	}
	s := l.frontier.states.At(state)
	l.buffer = l.game.WithoutItems(l.buffer, s)
	number, isNew := l.others.Add(l.buffer)
	if isNew {
		l.admitted = append(l.admitted, nil)
		l.frontier.budget.Spend(l.buffer.Bytes() + perState)
	}
	for _, earlier := range l.admitted[number] {
		if l.game.TookNoMore(l.frontier.states.At(earlier), s) {
			return false
		}
	}
	l.admitted[number] = append(l.admitted[number], state)
	return true
}
