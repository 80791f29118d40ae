package oracle

import "strings"

// stranded lists the symbols of the keys, doors, items and switches that no move of a whole tree faces.
func (m *Maze) stranded(t *tree) string {
	m.admitted = map[int]bool{}
	defer func() { m.admitted = nil }()
	for _, n := range t.nodes {
		for move := 0; move < len(moves) && !m.won(n.state, strict); move++ {
			m.step(n.state, move, strict)
		}
	}
	var list strings.Builder
	for _, symbol := range m.rules.Keys + m.rules.Doors + m.rules.Items + m.rules.Switches {
		for _, at := range m.find(string(symbol)) {
			if _, faced := m.admitted[at]; !faced {
				list.WriteRune(symbol)
				break
			}
		}
	}
	return list.String()
}
