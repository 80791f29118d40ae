package picture

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

// A role is what a symbol means.
type role uint8

const (
	floor role = iota
	wall
	start
	exit
	key
	door
	roleCount
)

var roleNames = [roleCount]string{"floor", "wall", "start", "exit", "key", "door"}

// A keySet has bit k set for each kind k of key in it.
type keySet uint32

// A symbol is a character of the maze with its meaning. Cells share symbols.
type symbol struct {
	char  rune
	label rune // char, or a stand-in if the medium cannot show char
	role  role
	kind  int    // of a key, or of the first key that a door or exit needs
	needs keySet // the keys without which the cell is closed
}

// marked reports whether the symbol is more than wall or floor.
func (s *symbol) marked() bool { return s.role >= start }

// A board is a scene made ready to draw. A cell is an index into cells.
type board struct {
	Scene
	medium
	height, width int
	cells         []*symbol // row by row
	symbols       []*symbol // the marked ones, by role and then kind
	start         int

	legs []leg // when solved

	// When unsolvable: the cells that can be stood on, and the closed doors
	// beside them.
	reached, blocked []bool
}

func newBoard(s Scene, m medium) (*board, error) {
	height, width, err := m.measure(s)
	if err != nil {
		return nil, err
	}
	checker, err := solver.New(s.Rules)
	if err != nil {
		return nil, err
	}
	if err := checker.Check(s.Maze); err != nil {
		return nil, err
	}

	b := &board{Scene: s, medium: m, height: height, width: width}
	b.readCells()
	b.chooseLabels()
	b.reached, b.blocked = make([]bool, len(b.cells)), make([]bool, len(b.cells))
	if !s.Result.Solved {
		b.flood()
	} else if err := b.splitRoute(); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *board) readCells() {
	b.cells = make([]*symbol, 0, b.height*b.width)
	known := map[rune]*symbol{}
	for _, char := range b.Maze {
		if char == '\n' {
			continue
		}
		s := known[char]
		if s == nil {
			s = newSymbol(char, b.Rules)
			known[char] = s
			if s.marked() {
				b.symbols = append(b.symbols, s)
			}
		}
		if s.role == start {
			b.start = len(b.cells)
		}
		b.cells = append(b.cells, s)
	}
	slices.SortStableFunc(b.symbols, func(x, y *symbol) int {
		return cmp.Or(cmp.Compare(x.role, y.role), cmp.Compare(x.kind, y.kind))
	})
}

func newSymbol(char rune, rules solver.Rules) *symbol {
	s := &symbol{char: char, label: '?'}
	in := func(symbols string) bool { return strings.ContainsRune(symbols, char) }
	switch {
	case in(rules.Wall):
		s.role = wall
	case in(rules.Start):
		s.role = start
	case in(rules.Keys):
		s.role, s.kind = key, slices.Index([]rune(rules.Keys), char)
	case in(rules.Doors):
		s.role, s.kind = door, slices.Index([]rune(rules.Doors), char)
		s.needs = 1 << s.kind
	case in(rules.Exit):
		if s.needs = keysOf(rules.ExitNeeds, rules); s.needs != 0 {
			s.role, s.kind = door, bits.TrailingZeros32(uint32(s.needs))
		}
		// Under all-keys an exit ends nothing, so it stays a door or floor.
		if rules.Goal != solver.GoalAllKeys {
			s.role = exit
		}
	}
	return s
}

func keysOf(list string, rules solver.Rules) keySet {
	var set keySet
	for kind, char := range []rune(rules.Keys) {
		if strings.ContainsRune(list, char) {
			set |= 1 << kind
		}
	}
	return set
}

// place returns the column and row of a cell as X and Y.
func (b *board) place(cell int) image.Point { return image.Pt(cell%b.width, cell/b.width) }

// step returns the cell one move away, and whether there is one that is no wall.
func (b *board) step(cell int, move byte) (next int, ok bool) {
	to := b.place(cell).Add(heading(move))
	next = to.Y*b.width + to.X
	return next, next != cell && to.In(image.Rect(0, 0, b.width, b.height)) && b.cells[next].role != wall
}

// heading returns the direction of a move, or zero if it is not one of UDLR.
func heading(move byte) image.Point {
	switch move {
	case 'U':
		return image.Pt(0, -1)
	case 'D':
		return image.Pt(0, 1)
	case 'L':
		return image.Pt(-1, 0)
	case 'R':
		return image.Pt(1, 0)
	}
	return image.Point{}
}

// flood finds the region that the reachable keys open, and the doors around it.
func (b *board) flood() {
	held := keysOf(b.Result.ReachableKeys, b.Rules)
	b.reached[b.start] = true
	for queue := []int{b.start}; len(queue) > 0; queue = queue[1:] {
		for _, move := range []byte("UDLR") {
			next, ok := b.step(queue[0], move)
			switch {
			case !ok || b.reached[next]:
			case b.cells[next].needs&^held != 0:
				b.blocked[next] = true
			default:
				b.reached[next] = true
				queue = append(queue, next)
			}
		}
	}
}
