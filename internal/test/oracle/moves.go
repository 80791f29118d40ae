package oracle

import "strings"

// moves has the straight ones in the order of Rules.OneWay, so that their opposite is move^1.
var moves = [...]struct {
	symbol       rune
	rows, column int
}{{'U', -1, 0}, {'D', 1, 0}, {'L', 0, -1}, {'R', 0, 1}, {'↖', -1, -1}, {'↗', -1, 1}, {'↙', 1, -1}, {'↘', 1, 1}}

const straightMoves = 4

// offset returns the place some rows and columns on, or -1 outside the maze.
func (m *Maze) offset(at, rows, columns int) int {
	row, column := at/m.width+rows, at%m.width+columns
	if to := row*m.width + column; row >= 0 && column >= 0 && column < m.width && to < len(m.cells) {
		return to
	}
	return -1
}

// beside returns the open place next to an open place, or -1.
func (m *Maze) beside(at, move int) int {
	if at < 0 || move >= straightMoves && m.rules.Diagonals == "" {
		return -1
	}
	to := m.offset(at, moves[move].rows, moves[move].column)
	if to < 0 || m.cells[to].role == wall || m.cells[at].role == wall {
		return -1
	}
	return to
}

func (m *Maze) hasBox(s state, at int, v variant) bool { return !v.noBoxes && s.boxes[at] == 'o' }

// facing is beside, where one-way cells and corners allow the move.
func (m *Maze) facing(s state, move int, v variant) int {
	to := m.beside(s.at, move)
	if to < 0 || move >= straightMoves && !m.cornersAllow(s, move, v) {
		return -1
	}
	here, there := &m.cells[s.at], &m.cells[to]
	if !v.arrowsFlat && (here.role == arrow && here.kind != move || there.role == arrow && (there.kind == move^1 || move >= straightMoves)) {
		return -1
	}
	return to
}

func (m *Maze) cornersAllow(s state, move int, v variant) bool {
	solid := func(at int) bool {
		role := m.cells[at].role
		return role == wall || role == door || role == gate || role == openGate || m.hasBox(s, at, v)
	}
	first, second := solid(m.offset(s.at, moves[move].rows, 0)), solid(m.offset(s.at, 0, moves[move].column))
	return m.rules.Diagonals == "any" || m.rules.Diagonals == "one-corner" && first != second || !first && !second
}

// push moves the box of a place on, if it can go.
func (m *Maze) push(s state, box, move int) (state, bool) {
	to := m.beside(box, move)
	if move >= straightMoves || to < 0 || m.cells[to].role != floor || m.cells[to].isExit || s.boxes[to] == 'o' {
		return s, false
	}
	boxes := []byte(s.boxes)
	boxes[box], boxes[to] = '-', 'o'
	s.boxes = string(boxes)
	return s, true
}

// step makes a move, if it is allowed.
func (m *Maze) step(from state, move int, v variant) (state, bool) {
	s, allowed := m.enter(from, move, v, true)
	if allowed && m.isLattice() {
		s, allowed = m.enter(s, move, v, true)
	}
	if !allowed {
		return from, false
	}
	for allowed && !v.noIce && strings.ContainsRune(m.rules.Ice, m.cells[s.at].symbol) && !m.won(s, v) {
		s, allowed = m.enter(s, move, v, false)
	}
	return s, true
}

// follow lists the states along a route, up to the goal or a move that is not allowed.
func (m *Maze) follow(route string) []state {
	states := []state{m.first()}
	for _, symbol := range route {
		last, move := states[len(states)-1], moveOf(symbol)
		if move < 0 || m.won(last, strict) {
			break
		}
		next, allowed := m.step(last, move, strict)
		if !allowed {
			break
		}
		states = append(states, next)
	}
	return states
}

func moveOf(symbol rune) int {
	for move := range moves {
		if moves[move].symbol == symbol {
			return move
		}
	}
	return -1
}
