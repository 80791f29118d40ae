// Package oracle answers mazes the slow and obvious way, for tests to compare
// with. It shares nothing with the solver but its types.
package oracle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

type state struct {
	row, column int
	held        uint32
}

var moves = map[rune][2]int{'U': {-1, 0}, 'D': {1, 0}, 'L': {0, -1}, 'R': {0, 1}}

// A Maze is a valid maze under its rules.
type Maze struct {
	rules       solver.Rules
	keys, doors []rune
	grid        [][]rune
	start       state
	present     uint32
}

// New reads a valid maze.
func New(rules solver.Rules, text string) *Maze {
	m := &Maze{rules: rules, keys: []rune(rules.Keys), doors: []rune(rules.Doors)}
	for row, line := range strings.Split(text, "\n") {
		m.grid = append(m.grid, []rune(line))
		for column, symbol := range m.grid[row] {
			m.present |= bit(m.keys, symbol)
			if strings.ContainsRune(rules.Start, symbol) {
				m.start = state{row: row, column: column}
			}
		}
	}
	return m
}

func bit(symbols []rune, symbol rune) uint32 {
	if i := slices.Index(symbols, symbol); i >= 0 {
		return 1 << i
	}
	return 0
}

func (m *Maze) symbol(s state) rune { return m.grid[s.row][s.column] }

func (m *Maze) needs(symbol rune) uint32 {
	needs := bit(m.doors, symbol)
	if strings.ContainsRune(m.rules.Exit, symbol) {
		for _, key := range m.rules.ExitNeeds {
			needs |= bit(m.keys, key)
		}
	}
	return needs
}

func (m *Maze) won(s state) bool {
	if m.rules.Goal == solver.GoalAllKeys {
		return s.held == m.present
	}
	return strings.ContainsRune(m.rules.Exit, m.symbol(s))
}

// step makes a move. It returns the door in the way, if that is why it cannot.
func (m *Maze) step(s state, move rune, given uint32) (next state, door rune, ok bool) {
	s.row, s.column = s.row+moves[move][0], s.column+moves[move][1]
	if s.row < 0 || s.row >= len(m.grid) || s.column < 0 || s.column >= len(m.grid[0]) ||
		strings.ContainsRune(m.rules.Wall, m.symbol(s)) {
		return s, 0, false
	}
	if m.needs(m.symbol(s))&^(s.held|given) != 0 {
		return s, m.symbol(s), false
	}
	s.held |= bit(m.keys, m.symbol(s))
	return s, 0, true
}

// search returns the fewest moves or -1, and the states seen. The given keys
// open their doors from the outset, and the banned ones are never picked up.
func (m *Maze) search(given, banned uint32) (int, map[state]int) {
	steps := map[state]int{m.start: 0}
	for todo := []state{m.start}; len(todo) > 0; todo = todo[1:] {
		if m.won(todo[0]) {
			return steps[todo[0]], steps
		}
		for _, move := range "UDLR" {
			next, _, ok := m.step(todo[0], move, given)
			next.held &^= banned
			if _, seen := steps[next]; ok && !seen {
				steps[next] = steps[todo[0]] + 1
				todo = append(todo, next)
			}
		}
	}
	return -1, steps
}

// Steps returns the fewest moves, or -1.
func (m *Maze) Steps() int {
	steps, _ := m.search(0, 0)
	return steps
}

// Answer returns the analysed result, but for the Route, KeyOrder and Reason,
// which have more than one right value.
func (m *Maze) Answer() solver.Result {
	var want solver.Result
	steps, seen := m.search(0, 0)
	want.OpenSteps, _ = m.search(^uint32(0), 0)
	if steps >= 0 {
		want.Solved, want.Steps = true, steps
		for kind, key := range m.keys {
			if without, _ := m.search(0, 1<<kind); without < 0 {
				want.NeededKeys += string(key)
			}
		}
		return want
	}

	m.describeRegion(&want, seen)
	hasExit := slices.ContainsFunc(m.grid, func(row []rune) bool { return strings.ContainsAny(string(row), m.rules.Exit) })
	switch withPresent, _ := m.search(m.present, 0); {
	case m.rules.Goal != solver.GoalAllKeys && !hasExit:
		want.Code = solver.NoExit
	case want.OpenSteps < 0:
		want.Code = solver.WalledOff
	case withPresent < 0:
		want.Code = solver.KeyMissing
	default:
		want.Code = solver.KeyUnreachable
	}
	return want
}

func (m *Maze) describeRegion(want *solver.Result, seen map[state]int) {
	var held uint32
	cells, blocked := map[state]bool{}, map[rune]bool{}
	for s := range seen {
		held |= s.held
		cells[state{row: s.row, column: s.column}] = true
	}
	for s := range cells {
		for move := range moves {
			_, door, _ := m.step(s, move, held)
			blocked[door] = true
		}
	}
	want.ReachableCells = len(cells)
	for kind, key := range m.keys {
		if held>>kind&1 != 0 {
			want.ReachableKeys += string(key)
		}
	}
	for _, door := range m.rules.Doors + m.rules.Exit {
		if blocked[door] {
			want.BlockedDoors += string(door)
		}
	}
}

// Replay walks a route. It returns the keys in the order picked up, or an
// error unless the last move, and no other, wins.
func (m *Maze) Replay(route string) (keyOrder string, err error) {
	s := m.start
	for i, move := range route {
		next, _, ok := m.step(s, move, 0)
		if _, known := moves[move]; !known || !ok || m.won(s) {
			return "", fmt.Errorf("move %d of %q cannot be made", i+1, route)
		}
		if next.held != s.held {
			keyOrder += string(m.symbol(next))
		}
		s = next
	}
	if !m.won(s) {
		return "", errors.New("the route ends short of the goal")
	}
	return keyOrder, nil
}
