package oracle

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

// A state is all that play changes. The spent keys in hand follow from used.
type state struct {
	at      int
	touched uint32 // the kinds of key that were ever in hand
	flipped uint32 // the switches entered an odd number of times
	used    string // for each token, 'x' once it was entered
	boxes   string // for each place, 'o' if a box is there
}

// A variant bends the rules, to find what is to blame.
type variant struct {
	unlocked     uint32 // kinds of key that no door or exit asks for
	removed      uint32 // kinds of key that cannot be had
	keysLast     bool
	gatesOpen    bool
	arrowsFlat   bool
	exitCrossing bool
	noBoxes      bool // and no targets
	noIce        bool
}

var strict variant

func (m *Maze) first() state {
	boxes := bytes.Repeat([]byte("-"), len(m.cells))
	for _, at := range m.find(m.rules.Boxes) {
		boxes[at] = 'o'
	}
	return state{at: m.start, touched: m.atStart, used: strings.Repeat("-", len(m.tokens)), boxes: string(boxes)}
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
	case m.rules.Goal == solver.GoalBoxes:
		return v.noBoxes || !slices.ContainsFunc(m.find(m.rules.Targets), func(at int) bool { return s.boxes[at] != 'o' })
	}
	return m.cells[s.at].isExit && m.exitIsOpen(s, v)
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

// enter goes one place on, if that is allowed.
func (m *Maze) enter(s state, move int, v variant, mayPush bool) (next state, allowed bool) {
	to := m.facing(s, move, v)
	if to < 0 {
		return s, false
	}
	c := &m.cells[to]
	if allowed = m.admits(s, c, v); m.admitted != nil {
		m.admitted[to] = m.admitted[to] || allowed
	}
	if allowed && m.hasBox(s, to, v) {
		if allowed = mayPush; allowed {
			s, allowed = m.push(s, to, move)
		}
	}
	if !allowed {
		return s, false
	}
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
