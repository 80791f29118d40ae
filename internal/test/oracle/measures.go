package oracle

// neighbours lists the open cells that some of the moves lead to, as far as walls go.
func (m *Maze) neighbours(at, moves int) (open []int) {
	for move := range moves {
		to := m.beside(at, move)
		if m.isLattice() {
			to = m.beside(to, move)
		}
		if to >= 0 && (move < straightMoves || m.rules.Diagonals == "any") {
			open = append(open, to)
		}
	}
	return open
}

func (m *Maze) deadEnds() (count int) {
	for at := range m.cells {
		if m.isCell(at) && len(m.neighbours(at, straightMoves)) == 1 {
			count++
		}
	}
	return count
}

func (m *Maze) sealedCells() (count int) {
	stood, entered := make([]bool, len(m.cells)), make([]bool, len(m.cells))
	for todo := []int{m.start}; len(todo) > 0; todo = todo[1:] {
		if stood[todo[0]] {
			continue
		}
		stood[todo[0]] = true
		for _, to := range m.neighbours(todo[0], len(moves)) {
			entered[to] = true
			todo = append(todo, m.cells[to].twin)
		}
	}
	for at, c := range m.cells {
		if c.role != wall && m.isCell(at) && !stood[at] && !entered[at] {
			count++
		}
	}
	return count
}

func (m *Maze) measure(route string) (turns, revisits, forks int) {
	stood, symbols := map[int]bool{}, []rune(route)
	for i, s := range m.follow(route) {
		if i >= 2 && symbols[i-1] != symbols[i-2] {
			turns++
		}
		if stood[s.at] {
			revisits++
		} else if len(m.neighbours(s.at, straightMoves)) >= 3 {
			forks++
		}
		stood[s.at] = true
	}
	return turns, revisits, forks
}
