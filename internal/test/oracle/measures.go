package oracle

func (m *Maze) neighbours(at int) (open []int) {
	for move := range moves {
		if to := m.beside(at, move); to >= 0 {
			open = append(open, to)
		}
	}
	return open
}

func (m *Maze) deadEnds() (count int) {
	for at := range m.cells {
		if len(m.neighbours(at)) == 1 {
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
		for _, to := range m.neighbours(todo[0]) {
			entered[to] = true
			todo = append(todo, m.cells[to].twin)
		}
	}
	for at, c := range m.cells {
		if c.role != wall && !stood[at] && !entered[at] {
			count++
		}
	}
	return count
}

func (m *Maze) measure(route string) (turns, revisits, forks int) {
	stood := map[int]bool{}
	for i, s := range m.follow(route) {
		if i >= 2 && route[i-1] != route[i-2] {
			turns++
		}
		if stood[s.at] {
			revisits++
		} else if len(m.neighbours(s.at)) >= 3 {
			forks++
		}
		stood[s.at] = true
	}
	return turns, revisits, forks
}
