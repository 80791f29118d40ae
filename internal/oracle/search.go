package oracle

// A tree has the states that play reaches, nearest first.
type tree struct {
	states []state
	depth  []int
	before [][]int32 // for each state, those that lead to it, if the tree is whole
	wins   []int32
}

// explore goes on until the first win or, for the whole tree, until no state is new.
func (m *Maze) explore(from state, v variant, whole bool) *tree {
	t := &tree{states: []state{from}, depth: []int{0}, before: [][]int32{nil}}
	known := map[state]int32{from: 0}
	for i := int32(0); int(i) < len(t.states) && (whole || t.wins == nil); i++ {
		if m.MaxStates > 0 && len(t.states) > m.MaxStates {
			m.gaveUp = true
		}
		if m.gaveUp {
			break
		}
		if m.won(t.states[i], v) {
			t.wins = append(t.wins, i)
			continue
		}
		for move := range moves {
			next, allowed := m.step(t.states[i], move, v)
			if !allowed {
				continue
			}
			j, seen := known[next]
			if !seen {
				j = int32(len(t.states))
				known[next] = j
				t.states, t.depth, t.before = append(t.states, next), append(t.depth, t.depth[i]+1), append(t.before, nil)
			}
			if whole {
				t.before[j] = append(t.before[j], i)
			}
		}
	}
	return t
}

// fewest returns the fewest moves that win from a state, or -1.
func (m *Maze) fewest(from state, v variant) int {
	t := m.explore(from, v, false)
	if t.wins == nil {
		return -1
	}
	return t.depth[t.wins[0]]
}

// nearestLoss returns the depth of the first state of a whole tree that leads to no win, or -1.
func (t *tree) nearestLoss() int {
	canWin := make([]bool, len(t.states))
	for todo := t.wins; len(todo) > 0; todo = todo[1:] {
		if !canWin[todo[0]] {
			canWin[todo[0]] = true
			todo = append(todo, t.before[todo[0]]...)
		}
	}
	for i, depth := range t.depth {
		if !canWin[i] {
			return depth
		}
	}
	return -1
}
