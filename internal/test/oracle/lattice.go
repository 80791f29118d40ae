package oracle

import "strings"

func (m *Maze) isLattice() bool { return m.rules.Walls == "between" }

// isCell reports whether a place is no edge or post.
func (m *Maze) isCell(at int) bool { return !m.isLattice() || at/m.width%2 == 1 && at%m.width%2 == 1 }

func (m *Maze) latticeFits() bool {
	r, height := &m.rules, len(m.cells)/m.width
	for at, c := range m.cells {
		allowed := r.Wall + r.Floor
		if (at/m.width+at%m.width)%2 == 1 {
			allowed += r.Doors + r.Gates + r.OpenGates + r.OneWay
		}
		if !m.isCell(at) && !strings.ContainsRune(allowed, c.symbol) {
			return false
		}
	}
	return height >= 3 && m.width >= 3 && height%2 == 1 && m.width%2 == 1
}
