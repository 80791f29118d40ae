package reach

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// regionEffort is a second or two. A region is only evidence, and not worth the
// whole time limit of every level in a batch.
const regionEffort = 1 << 26

// An Explorer says of any number of states whether they can still win.
type Explorer struct {
	walk
	toExit []int32
}

// NewExplorer returns an Explorer whose memory counts against a budget. Effort,
// unless 0, is how many nodes it may visit in all.
func (m *Map) NewExplorer(b *budget.Budget, effort int) *Explorer {
	e := &Explorer{walk: m.newWalk(b, false), toExit: m.doorsToExit()}
	e.effort = effort
	return e
}

// CanWin reports whether some play leads from a state to the goal. It first
// tries the choices that leave most keys in hand, and of those the nearest to an exit.
func (e *Explorer) CanWin(s play.State) (bool, error) {
	return e.search(s, func() (bool, error) {
		switch {
		case e.here.won:
			return true, nil
		case (!e.Reversible || e.states.Len() == 1) && !e.goalAvoids(grid.WallTile, e.from), !e.canAfford(e.from):
			return false, nil
		}
		return e.expand(func(choice node) int64 { return e.keysInHand(e.to)<<32 - int64(e.toExit[choice]) })
	})
}

// A Region is where the plays of a level go.
type Region struct {
	Stood      []bool // by cell
	BackAtExit bool   // the start is on an exit, and some play enters that again
}

// Region returns the region of a level that cannot be won. Its exits never
// open for items, so it does not matter which of those are taken.
func (m *Map) Region(b budget.Budget) (Region, error) {
	var region Region
	w, stood, start := m.newWalk(&b, true), m.newSet(), m.nodeOf[m.game.Start]
	w.effort = regionEffort
	_, err := w.search(m.game.First(), func() (bool, error) {
		for _, n := range slices.Concat(w.here.ahead.list, w.here.choices.list) {
			stood.add(n)
		}
		if m.tile(start) == grid.ExitTile && m.game.Meet(w.from, m.game.Start).Allowed() {
			region.BackAtExit = region.BackAtExit || slices.ContainsFunc(m.in.of(start), w.here.ahead.has)
		}
		m.scratch.flood(&m.out, m.nodeOf[w.from.At()], func(_, to node) bool { return !m.endsPlay(to) })
		if !slices.ContainsFunc(m.scratch.list, func(n node) bool { return !stood.has(n) }) && m.tile(start) != grid.ExitTile {
			return false, nil // there is nothing new ahead, even with every door open
		}
		return w.expand(func(node) int64 { return w.keysInHand(w.to) })
	})
	region.Stood = make([]bool, len(m.nodeOf))
	for at, n := range m.nodeOf {
		region.Stood[at] = stood.has(n)
	}
	return region, err
}

// paysForItself reports whether the last choice is a door that no play is worse
// for opening first. That is so if the player can come back with a key for it,
// and any other way to that key would also cost a key and buy nothing more.
// Without this rule, n such doors side by side would give 2^n states.
func (w *walk) paysForItself(door node) bool {
	g, tile := w.game, w.tile(door)
	if tile.Role() != grid.Door || g.InHand(w.to, tile.Kind()) < g.InHand(w.from, tile.Kind()) || !w.there.isHome(w.nodeOf[w.from.At()]) {
		return false
	}
	w.scratch.flood(&w.out, w.nodeOf[w.from.At()], func(from, to node) bool {
		likeTheDoor := w.Reversible && w.tile(from) == tile && !g.Used(w.from, w.cells[from]) && len(w.out.of(from)) <= 2 && !w.gained(from)
		return to != door && (!likeTheDoor || !w.gained(to))
	})
	return slices.ContainsFunc(w.there.ahead.list, func(n node) bool {
		return w.tile(n) == grid.Key.Tile(tile.Kind()) && g.Used(w.to, w.cells[n]) && !g.Used(w.from, w.cells[n]) && !w.scratch.has(n)
	})
}

// expand sets the options to the states that are worth going on to, for a
// player who wants to get as far as possible. It stops at one that wins.
func (w *walk) expand(rank func(choice node) int64) (won bool, err error) {
	for _, choice := range w.here.choices.list {
		if w.here.isWasted(choice) {
			continue
		}
		if err := w.try(choice); err != nil || w.there.won {
			return w.there.won, err
		}
		if w.paysForItself(choice) {
			w.keepOnly()
			break
		}
		w.keep(rank(choice))
	}
	return false, nil
}
