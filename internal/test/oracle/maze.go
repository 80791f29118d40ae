package oracle

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

type role uint8

const (
	unknown role = iota
	wall
	floor // starts, exits and the first places of boxes too
	key
	door
	item
	arrow
	portal
	lever
	gate
	openGate
)

type cell struct {
	symbol rune
	role   role
	kind   int // the symbol's position in its field of the rules
	isExit bool
	twin   int // where entering the cell lands: itself, but for a portal
	token  int // its index in tokens, or -1
}

// A Maze is a maze under valid rules. A place is an index into cells.
type Maze struct {
	// Fault is why the maze is invalid, if it is. No method may then be called.
	Fault solver.Code

	// MaxStates, unless 0, is where a search gives up.
	MaxStates int
	gaveUp    bool

	admitted map[int]bool // if set: of each place that a move has faced, whether it ever let one in

	rules  solver.Rules
	keys   []rune
	width  int
	cells  []cell
	start  int
	tokens []int // the places that work once: items, and spent keys with their doors

	// Sets of kinds of key.
	spent, inMaze, atStart, exitNeeds uint32
}

// New reads a maze.
func New(rules solver.Rules, text string) *Maze {
	m := &Maze{rules: rules, keys: []rune(rules.Keys)}
	m.spent, m.inMaze = m.kindsIn(rules.Spent), m.kindsIn(text)
	m.atStart, m.exitNeeds = m.kindsIn(rules.StartKeys), m.kindsIn(rules.ExitNeeds)
	m.Fault = m.read(strings.Split(text, "\n"))
	if m.Fault != "" {
		return m
	}
	for at := range m.cells {
		if c := m.cells[at]; c.token < 0 && (c.role == item || (c.role == key || c.role == door) && has(m.spent, c.kind)) {
			m.giveToken(at)
			m.tokens = append(m.tokens, at)
		}
	}
	return m
}

// giveToken gives the next token to a place, and to the rest of a wide door.
func (m *Maze) giveToken(at int) {
	c := &m.cells[at]
	c.token = len(m.tokens)
	for move := range straightMoves {
		if to := m.beside(at, move); to >= 0 && m.cells[to].token < 0 && m.cells[to].symbol == c.symbol && strings.ContainsRune(m.rules.WideDoors, c.symbol) {
			m.giveToken(to)
		}
	}
}

func has(set uint32, kind int) bool { return set>>kind&1 != 0 }

func (m *Maze) kindsIn(symbols string) (set uint32) {
	for kind, symbol := range m.keys {
		if strings.ContainsRune(symbols, symbol) {
			set |= 1 << kind
		}
	}
	return set
}

func (m *Maze) read(rows []string) solver.Code {
	m.width = len([]rune(rows[0]))
	for _, row := range rows {
		if m.width == 0 || len([]rune(row)) != m.width {
			return solver.BadShape
		}
		for _, symbol := range row {
			role, kind := m.meaning(symbol)
			m.cells = append(m.cells, cell{symbol: symbol, role: role, kind: kind, twin: len(m.cells), token: -1})
		}
	}
	starts, startFits := m.locate(m.rules.Start, m.rules.StartAt)
	exits, exitFits := m.locate(m.rules.Exit, m.rules.ExitAt)
	hasUnknown := slices.ContainsFunc(m.cells, func(c cell) bool { return c.role == unknown })
	switch {
	case m.isLattice() && hasUnknown:
		return solver.BadSymbol
	case m.isLattice() && !m.latticeFits(), !startFits || !exitFits:
		return solver.BadShape
	case hasUnknown:
		return solver.BadSymbol
	case len(starts) == 0:
		return solver.NoStart
	case len(starts) > 1:
		return solver.ManyStarts
	}
	m.start = starts[0]
	for _, at := range exits {
		m.cells[at].isExit = m.cells[at].role != wall
	}
	return m.pairPortals()
}

func (m *Maze) meaning(symbol rune) (role, int) {
	r := &m.rules
	for i, symbols := range [...]string{
		wall: r.Wall, floor: r.Floor + r.Start + r.Exit + r.Boxes, key: r.Keys, door: r.Doors, item: r.Items,
		arrow: r.OneWay, portal: r.Portals, lever: r.Switches, gate: r.Gates, openGate: r.OpenGates,
	} {
		if before, _, found := strings.Cut(symbols, string(symbol)); found {
			return role(i), len([]rune(before))
		}
	}
	return unknown, 0
}

func (m *Maze) find(symbols string) (places []int) {
	for at, c := range m.cells {
		if strings.ContainsRune(symbols, c.symbol) {
			places = append(places, at)
		}
	}
	return places
}

// locate finds the place that a setting gives or, with none, the symbols.
func (m *Maze) locate(symbols, setting string) (places []int, fits bool) {
	if setting == "" {
		return m.find(symbols), true
	}
	rowText, columnText, _ := strings.Cut(strings.Trim(setting, "[]"), ",")
	row, column := index(rowText, len(m.cells)/m.width), index(columnText, m.width)
	if m.isLattice() {
		row, column = 2*index(rowText, len(m.cells)/m.width/2)+1, 2*index(columnText, m.width/2)+1
	}
	if row < 0 || column < 0 {
		return nil, false
	}
	at := row*m.width + column
	c := m.cells[at]
	return []int{at}, c.role == wall || c.role == floor && !strings.ContainsRune(m.rules.Boxes, c.symbol)
}

// index counts from either end. It is negative for a number that is outside.
func index(number string, length int) int {
	i, err := strconv.Atoi(strings.TrimSpace(number))
	switch {
	case err != nil || i >= length:
		return -1
	case i < 0:
		return length + i
	}
	return i
}

func (m *Maze) pairPortals() solver.Code {
	for _, symbol := range m.rules.Portals {
		switch pair := m.find(string(symbol)); len(pair) {
		case 0:
		case 2:
			m.cells[pair[0]].twin, m.cells[pair[1]].twin = pair[1], pair[0]
		default:
			return solver.BadPortal
		}
	}
	return ""
}
