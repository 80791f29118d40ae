package oracle

import (
	"strings"

	"github.com/mazeq/mazeq/solver"
)

// moves are in the order of Rules.OneWay, so a move's opposite is move^1.
const moves = "UDLR"

// A state is all that play changes. The spent keys in hand follow from used.
type state struct {
	at      int
	touched uint32 // the kinds of key that were ever in hand
	flipped uint32 // the switches entered an odd number of times
	used    string // for each token, 'x' once it was entered
}

// A variant bends the rules, to find what is to blame.
type variant struct {
	unlocked     uint32 // kinds of key that no door or exit asks for
	removed      uint32 // kinds of key that cannot be had
	keysLast     bool
	gatesOpen    bool
	arrowsFlat   bool
	exitCrossing bool
}

var strict variant

func (m *Maze) first() state {
	return state{at: m.start, touched: m.atStart, used: strings.Repeat("-", len(m.tokens))}
}

// canUnlock reports whether a door or an exit that asks for a key lets one in.
func (m *Maze) canUnlock(s state, kind int, v variant) bool {
	switch {
	case has(v.unlocked, kind):
		return true
	case has(v.removed, kind):
		return false
	case v.keysLast || !has(m.spent, kind):
		return has(s.touched, kind)
	}
	inHand := strings.Count(m.rules.StartKeys, string(m.keys[kind]))
	for token, at := range m.tokens {
		switch c := m.cells[at]; {
		case s.used[token] != 'x' || c.kind != kind:
		case c.role == key:
			inHand++
		case c.role == door:
			inHand--
		}
	}
	return inHand > 0
}

func (m *Maze) hasAllItems(s state) bool {
	for token, at := range m.tokens {
		if m.cells[at].role == item && s.used[token] != 'x' {
			return false
		}
	}
	return true
}

func (m *Maze) seeksExit() bool { return m.rules.Goal == "" || m.rules.Goal == solver.GoalExit }

func (m *Maze) exitIsOpen(s state, v variant) bool {
	for kind := range m.keys {
		if has(m.exitNeeds, kind) && !m.canUnlock(s, kind, v) {
			return false
		}
	}
	return !m.seeksExit() || m.hasAllItems(s)
}

func (m *Maze) won(s state, v variant) bool {
	switch {
	case m.cells[s.at].role == wall:
		return false
	case m.rules.Goal == solver.GoalAllKeys:
		return m.inMaze&^(s.touched&^v.removed) == 0
	case m.rules.Goal == solver.GoalCollect:
		return m.hasAllItems(s)
	}
	return m.cells[s.at].isExit && m.exitIsOpen(s, v)
}

// beside returns the open cell next to an open cell, or -1.
func (m *Maze) beside(at, move int) int {
	row, column := at/m.width+[...]int{-1, 1, 0, 0}[move], at%m.width+[...]int{0, 0, -1, 1}[move]
	to := row*m.width + column
	if row < 0 || column < 0 || column >= m.width || to >= len(m.cells) || m.cells[to].role == wall || m.cells[at].role == wall {
		return -1
	}
	return to
}

// facing is beside, where one-way cells allow the move.
func (m *Maze) facing(at, move int, v variant) int {
	to := m.beside(at, move)
	if to < 0 || v.arrowsFlat {
		return to
	}
	here, there := &m.cells[at], &m.cells[to]
	if here.role == arrow && here.kind != move || there.role == arrow && there.kind == move^1 {
		return -1
	}
	return to
}

func (m *Maze) admits(s state, c *cell, v variant) bool {
	switch {
	case c.isExit:
		return v.exitCrossing || m.rules.ClosedExit == "floor" || m.exitIsOpen(s, v)
	case c.role == door:
		return has(m.spent, c.kind) && s.used[c.token] == 'x' || m.canUnlock(s, c.kind, v)
	case c.role == gate:
		return v.gatesOpen || has(s.flipped, c.kind)
	case c.role == openGate:
		return v.gatesOpen || !has(s.flipped, c.kind)
	}
	return true
}

// step makes a move, if it is allowed.
func (m *Maze) step(s state, move int, v variant) (next state, allowed bool) {
	to := m.facing(s.at, move, v)
	if to < 0 || !m.admits(s, &m.cells[to], v) {
		return s, false
	}
	c := &m.cells[to]
	s.at = c.twin
	if c.role == key {
		s.touched |= 1 << c.kind
	}
	if c.role == lever && !v.gatesOpen {
		s.flipped ^= 1 << c.kind
	}
	isSpent := (c.role == key || c.role == door) && has(m.spent, c.kind) && !v.keysLast
	if (isSpent || c.role == item) && s.used[c.token] != 'x' {
		s.used = s.used[:c.token] + "x" + s.used[c.token+1:]
	}
	return s, true
}

// follow lists the states along a route, up to the goal or a move that is not allowed.
func (m *Maze) follow(route string) []state {
	states := []state{m.first()}
	for _, letter := range route {
		last, move := states[len(states)-1], strings.IndexRune(moves, letter)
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
