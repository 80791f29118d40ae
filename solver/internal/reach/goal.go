package reach

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// These questions ignore the price of doors and gates, so their answers bound
// what any play can do.

// hasGoal reports whether some nodes hold all that a state still needs.
func (m *Map) hasGoal(nodes []node, s play.State) bool {
	g := m.game
	items, held, exit := 0, s.Held(), false
	for _, n := range nodes {
		switch tile := m.tile(n); {
		case tile.Role() == grid.Item && !g.Used(s, m.cells[n]):
			items++
		case tile.Role() == grid.Key:
			held |= 1 << tile.Kind()
		case tile.Role() == grid.Exit:
			exit = true
		}
	}
	if g.Goal == grid.AllKeys {
		return held.Covers(g.Present(grid.Key))
	}
	return items == s.ItemsLeft() && (exit || g.Goal == grid.Collect)
}

// goalAvoids reports whether the goal is in reach of a state with some tile as
// wall and all others open.
func (m *Map) goalAvoids(tile grid.Tile, s play.State) bool {
	m.scratch.flood(&m.out, m.nodeOf[s.At()], func(_, to node) bool { return m.tile(to) != tile })
	return m.hasGoal(m.scratch.list, s)
}

// Unavoidable returns those of some kinds whose doors every winning play goes
// through. It may leave some out.
func (m *Map) Unavoidable(among grid.KeySet) (kinds grid.KeySet) {
	first := m.game.First()
	for kind := range (among & m.game.Present(grid.Door)).Kinds() {
		if !m.goalAvoids(grid.Door.Tile(kind), first) {
			kinds |= 1 << kind
		}
	}
	return kinds
}

// DoorsAhead returns a lower bound on how many more doors of a spent kind a
// state must open to win.
func (m *Map) DoorsAhead(s play.State, kind int) (doors int) {
	g := m.game
	items, exit := s.ItemsLeft(), g.Goal == grid.Collect
	isShut := func(n node) bool { return m.tile(n) == grid.Door.Tile(kind) && !g.Used(s, m.cells[n]) }
	m.scratch.rings(&m.out, []node{m.nodeOf[s.At()]}, isShut, func(n node, ring int) bool {
		switch {
		case m.tile(n) == grid.ExitTile:
			exit = true
		case m.tile(n).Role() == grid.Item && !g.Used(s, m.cells[n]):
			items--
		}
		doors = ring
		return !exit || items > 0
	})
	return doors
}

// canAfford reports whether a state may yet find a key for each door ahead.
func (m *Map) canAfford(s play.State) bool {
	g := m.game
	var keys [grid.MaxKeys]int
	for _, at := range g.Marks {
		if tile := g.Tiles[at]; tile.Role() == grid.Key && !g.Used(s, at) {
			keys[tile.Kind()]++
		}
	}
	for kind := range g.Spent.Kinds() {
		if m.DoorsAhead(s, kind) > g.InHand(s, kind)+keys[kind] {
			return false
		}
	}
	return true
}

// doorsToExit returns, by node, the fewest doors and switches between it and an exit.
func (m *Map) doorsToExit() []int32 {
	doors := slices.Repeat([]int32{int32(len(m.cells))}, len(m.cells))
	var exits []node
	for n := range node(len(m.cells)) {
		if m.tile(n) == grid.ExitTile {
			exits = append(exits, n)
		}
	}
	costs := func(n node) bool { return m.tile(n).Role() == grid.Door || m.tile(n).Role() == grid.Switch }
	m.scratch.rings(&m.in, exits, costs, func(n node, ring int) bool {
		doors[n] = int32(ring)
		return true
	})
	return doors
}
