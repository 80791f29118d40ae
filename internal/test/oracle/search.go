package oracle

// A tree has the states that play reaches, nearest first.
type tree struct {
	nodes []node
	wins  []int32

	// numbers finds a state by all but its place, and then by its place. It
	// counts from 1.
	numbers map[state][]int32
}

type node struct {
	state
	depth int
	next  [len(moves)]int32 // the number of the state after each move, or 0
}

// explore goes on until the first win or, for the whole tree, until no state is new.
func (m *Maze) explore(from state, v variant, whole bool) *tree {
	t := &tree{nodes: []node{{state: from}}, numbers: map[state][]int32{}}
	m.numbersFor(t, from)[from.at] = 1
	for i := 0; i < len(t.nodes) && (whole || t.wins == nil) && !m.gaveUp; i++ {
		if m.won(t.nodes[i].state, v) {
			t.wins = append(t.wins, int32(i))
		} else {
			m.expand(t, i, v)
		}
		if m.MaxStates > 0 && len(t.nodes) > m.MaxStates {
			m.gaveUp = true
		}
	}
	return t
}

func (m *Maze) expand(t *tree, i int, v variant) {
	here, depth := t.nodes[i].state, t.nodes[i].depth
	unchanged := m.numbersFor(t, here)
	for move := range moves {
		next, allowed := m.step(here, move, v)
		if !allowed {
			continue
		}
		numbers := unchanged
		if m.cells[next.at].role != floor || next.boxes != here.boxes || next.used != here.used {
			numbers = m.numbersFor(t, next)
		}
		if numbers[next.at] == 0 {
			t.nodes = append(t.nodes, node{state: next, depth: depth + 1})
			numbers[next.at] = int32(len(t.nodes))
		}
		t.nodes[i].next[move] = numbers[next.at]
	}
}

func (m *Maze) numbersFor(t *tree, s state) []int32 {
	s.at = 0
	numbers := t.numbers[s]
	if numbers == nil {
		numbers = make([]int32, len(m.cells))
		t.numbers[s] = numbers
	}
	return numbers
}

// fewest returns the fewest moves that win from a state, or -1.
func (m *Maze) fewest(from state, v variant) int {
	t := m.explore(from, v, false)
	if t.wins == nil {
		return -1
	}
	return t.nodes[t.wins[0]].depth
}

// nearestLoss returns the depth of the first state of a whole tree that leads
// to no win, or -1. It sweeps to and fro until no more are found to win.
func (t *tree) nearestLoss() int {
	canWin := make([]bool, 1+len(t.nodes)) // by number
	for _, i := range t.wins {
		canWin[i+1] = true
	}
	for found := true; found; {
		found = false
		for n := range 2 * len(t.nodes) {
			i := max(len(t.nodes)-1-n, n-len(t.nodes))
			for _, next := range t.nodes[i].next {
				if canWin[next] && !canWin[i+1] {
					canWin[i+1], found = true, true
				}
			}
		}
	}
	for i, n := range t.nodes {
		if !canWin[i+1] {
			return n.depth
		}
	}
	return -1
}
