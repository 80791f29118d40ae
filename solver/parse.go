package solver

import (
	"math/bits"
	"strings"
	"unsafe"
)

// A board is a parsed maze.
type board struct {
	*legend
	layout
	grid   []byte           // a byte per cell, and a newline after each row
	ground plane            // every cell but the walls
	layers [roleCount]plane // the exits, and each kind of key and door; nil if none
	start  cell

	keysPresent, doorsPresent keySet
	counts                    [roleCount]int // of the cells in each layer
	landmarks                 int            // keys and doors
	open, joins               int            // cells of ground, and pairs of them side by side (but for a few)
	narrow                    bool           // the ground is mostly passages one cell wide
}

func (b *board) exits() plane          { return b.layers[roleExit] }
func (b *board) keyCells(k int) plane  { return b.layers[roleKey+role(k)] }
func (b *board) doorCells(k int) plane { return b.layers[roleDoor+role(k)] }

func (b *board) roleAt(c cell) role {
	row, column := b.place(c)
	return b.byteRoles[b.grid[row*(b.width+1)+column]]
}

// padding ends the last row, and lets it be read 64 cells at a time.
var padding = strings.Repeat("\n", 64)

// The rest of this file is built for valid mazes, and leaves it to
// legend.fault to say what is wrong.

// rectangle returns the size of a grid with a byte per cell and a newline
// between rows, and whether it is a rectangle within the limit.
func rectangle(grid string) (height, width int, ok bool) {
	height = strings.Count(grid, "\n") + 1
	width = len(grid) / height
	if width == 0 || height*(width+1) != len(grid)+1 || height*width > MaxCells {
		return 0, 0, false
	}
	for end := width; end < len(grid); end += width + 1 {
		if grid[end] != '\n' {
			return 0, 0, false
		}
	}
	return height, width, true
}

// checkASCII reports whether a maze is valid and all ASCII, far sooner than
// parsing would.
func (l *legend) checkASCII(maze string) bool {
	maze = strings.TrimSuffix(maze, "\n")
	if _, _, ok := rectangle(maze); !ok || !l.ascii.holdsAll(maze) {
		return false
	}
	starts := 0
	for _, symbol := range l.starts {
		starts += strings.Count(maze, symbol)
	}
	return starts == 1
}

// load fills in the board's grid and layout, and reports whether it has a shape.
func (w *workspace) load(l *legend, maze string) bool {
	maze = strings.TrimSuffix(maze, "\n")
	if len(maze) > 5*MaxCells { // the widest symbols, each on a row of its own
		return false
	}
	grid := w.grid[:0]
	if l.wideRoles == nil {
		grid = append(grid, maze...)
	} else {
		for _, symbol := range maze {
			grid = append(grid, l.standIn(symbol))
		}
	}
	height, width, ok := rectangle(unsafe.String(unsafe.SliceData(grid), len(grid))) // not kept
	w.board = board{legend: l, layout: newLayout(height, width), grid: append(grid, padding...)}
	return ok
}

// parse fills in the rest of a loaded board, and reports whether the maze is valid.
func (w *workspace) parse() bool {
	if !w.parseCells() {
		return false
	}
	for kind := range w.keys {
		w.landmarks += w.counts[roleKey+role(kind)] + w.counts[roleDoor+role(kind)]
		if w.keyCells(kind) != nil {
			w.keysPresent |= 1 << kind
		}
		if w.doorCells(kind) != nil {
			w.doorsPresent |= 1 << kind
		}
	}
	return true
}

// parseCells takes the maze in strips of 64 columns, and up to 64 rows at a time.
func (w *workspace) parseCells() bool {
	w.ground = w.newPlane()
	if w.folded() {
		w.scratch = [2]plane{w.newPlane(), w.newPlane()}
	}
	open, joins, blocks, stride := 0, 0, 0, w.width+1
	for column := 0; column < w.width; column += 64 {
		inside, above := ^uint64(0)>>max(0, column+64-w.width), uint64(0)
		for top := 0; top < w.height; top += len(w.sorted) {
			rows := w.sorted[:min(len(w.sorted), w.height-top)]
			sortRows(rows, w.grid[top*stride+column:], stride, w.wall, w.floor)
			for i, row := range rows {
				ground := row.notWall & inside
				if rest := ground & row.notFloor; rest != 0 {
					ground &^= w.lookUp(top+i, column, rest)
				}
				w.addRow(w.ground, top+i, column, ground)

				vertical := ground & above
				open += bits.OnesCount64(ground)
				joins += bits.OnesCount64(vertical) + bits.OnesCount64(ground&(ground>>1))
				blocks += bits.OnesCount64(vertical & (vertical >> 1))
				above = ground
			}
		}
	}
	w.open, w.joins = open, joins
	w.narrow = 8*blocks < open // few cells are the corner of an open 2×2 block
	return w.counts[roleUnknown] == 0 && w.counts[roleStart] == 1
}

// lookUp adds some of 64 cells of a row to their layers, and returns the walls
// among them. They are those that are not the commonest wall or floor.
func (w *workspace) lookUp(row, column int, cells uint64) (walls uint64) {
	symbols, roles := (*[64]byte)(w.grid[row*(w.width+1)+column:]), &w.byteRoles
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells) & 63
		r, at := roles[symbols[i]], w.cell(row, column+i)
		w.counts[r]++
		if layer := w.layers[r]; uint(at.word()) < uint(len(layer)) {
			layer[at.word()] |= at.bit()
		} else if r == roleWall {
			walls |= 1 << i
		} else {
			w.addFirst(r, at)
		}
	}
	return walls
}

// addFirst adds a cell of a role that has no layer.
func (w *workspace) addFirst(r role, at cell) {
	switch {
	case r == roleStart:
		w.start = at
	case r >= roleExit:
		w.layers[r] = w.newPlane()
		w.layers[r][at.word()] = at.bit()
	}
}
