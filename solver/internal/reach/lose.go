package reach

import (
	"iter"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// Stuck returns a state in which some play gets stuck in a level that can be won,
// or nil. The map must be reversible, so the only way to lose is to run out of keys.
//
// A player who has lost can go on opening doors until none is left that a key
// fits. So it is enough to look for such an end, by spending keys as badly as
// possible. Doors that lead nowhere new are kept for the last.
func (m *Map) Stuck(b budget.Budget) (play.State, error) {
	w := m.newWalk(&b, false)
	needsSpent := m.game.ExitNeeds&m.game.Spent != 0
	found, err := w.search(m.game.First(), func() (bool, error) {
		if w.here.won && !needsSpent || w.hasKeysForAll() {
			return false, nil
		}
		if w.stuckAfterWaste() {
			return true, nil
		}
		for _, door := range w.here.choices.list {
			if w.here.isWasted(door) {
				continue
			}
			if err := w.try(door); err != nil {
				return false, err
			}
			if w.onlyCosts() {
				w.keepOnly()
				break
			}
			w.keep(-w.keysInHand(w.to))
		}
		return false, nil
	})
	if !found {
		return nil, err
	}
	return w.to, nil
}

// hasKeysForAll reports whether the keys in hand cannot run out.
func (w *walk) hasKeysForAll() bool {
	g := w.game
	var wanted [grid.MaxKeys]int
	for kind := range g.ExitNeeds.Kinds() {
		wanted[kind]++
	}
	for _, at := range g.Marks {
		if tile := g.Tiles[at]; tile.Role() == grid.Door && !g.Used(w.from, at) {
			wanted[tile.Kind()]++
		}
	}
	for kind := range g.Spent.Kinds() {
		if g.InHand(w.from, kind) < wanted[kind] {
			return false
		}
	}
	return true
}

func (w *walk) stuckAfterWaste() bool {
	w.to = append(w.to[:0], w.from...)
	for _, door := range w.here.choices.list {
		if w.here.isWasted(door) {
			w.game.Enter(w.to, w.cells[door])
		}
	}
	w.there.settle(w.to)
	return !w.there.won && len(w.there.choices.list) == 0
}

// onlyCosts reports whether the last choice can only help to run out: with one
// spent kind, it gains no more keys than it takes, and nothing else.
func (w *walk) onlyCosts() bool {
	g := w.game
	if g.Spent.Len() > 1 || w.keysInHand(w.to) > w.keysInHand(w.from) {
		return false
	}
	harmless := func(n node) bool {
		switch tile := w.tile(n); tile.Role() {
		case grid.Key, grid.Door:
			return g.Spent.Has(tile.Kind())
		case grid.Item, grid.Exit:
			return false
		}
		return true
	}
	return !slices.ContainsFunc(w.there.ahead.list, func(n node) bool {
		return w.gained(n) && (!harmless(n) || slices.ContainsFunc(w.out.of(n), func(next node) bool { return !w.here.isHome(next) && !harmless(next) }))
	})
}

// Hops yields a cell to enter for each node that one move leads to from a cell's.
func (m *Map) Hops(from grid.Cell) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for _, n := range m.out.of(m.nodeOf[from]) {
			if !yield(m.game.Landing(m.cells[n])) {
				return
			}
		}
	}
}

// MayLose reports whether going from a state to a cell of the same node or of
// the next can be the mistake that loses. On a reversible map, the cell may be
// any that free moves lead up to.
func (m *Map) MayLose(from play.State, to grid.Cell) bool {
	event, a, b := m.game.Meet(from, to), m.nodeOf[from.At()], m.nodeOf[to]
	if event == play.OpenedDoor || event == play.Flipped {
		return true
	}
	return !m.Reversible && a != b && (m.game.Meet(from, from.At()) != play.Moved || !m.hasEdge(b, a))
}
