package reach

import (
	"slices"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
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
	g, door, seen := m.game, grid.Door.Tile(kind), &m.scratch
	items, exit := s.ItemsLeft(), g.Goal == grid.Collect
	seen.clear()
	seen.add(m.nodeOf[s.At()])
	open, closed := append(m.rings[0][:0], seen.list[0]), m.rings[1][:0]
	defer func() { m.rings = [2][]node{open, closed} }()
	for ; len(open) > 0; doors++ {
		for i := 0; i < len(open); i++ {
			switch n := open[i]; {
			case m.tile(n) == grid.ExitTile:
				exit = true
			case m.tile(n).Role() == grid.Item && !g.Used(s, m.cells[n]):
				items--
			}
			for _, to := range m.out.of(open[i]) {
				switch {
				case seen.has(to):
				case m.tile(to) == door && !g.Used(s, m.cells[to]):
					closed = append(closed, to)
				default:
					open = append(open, to)
				}
				seen.add(to)
			}
		}
		if exit && items == 0 {
			break
		}
		open, closed = closed, open[:0]
	}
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
	doors, seen := slices.Repeat([]int32{int32(len(m.cells))}, len(m.cells)), &m.scratch
	seen.clear()
	var ring, nextRing []node
	for n := range node(len(m.cells)) {
		if m.tile(n) == grid.ExitTile {
			ring = append(ring, n)
			seen.add(n)
		}
	}
	for count := int32(0); len(ring) > 0; count++ {
		for i := 0; i < len(ring); i++ {
			doors[ring[i]] = count
			for _, from := range m.in.of(ring[i]) {
				switch role := m.tile(from).Role(); {
				case seen.has(from):
				case role == grid.Door || role == grid.Switch:
					nextRing = append(nextRing, from)
				default:
					ring = append(ring, from)
				}
				seen.add(from)
			}
		}
		ring, nextRing = nextRing, ring[:0]
	}
	return doors
}
