package solver

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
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

// load fills in the board's grid and layout, and reports whether the maze is a
// rectangle within the limit. Like the rest of this file it is built for valid
// mazes, and leaves it to legend.fault to say what is wrong.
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
	size := len(grid) + 1
	grid = append(grid, padding...)
	w.board = board{legend: l, grid: grid, start: noCell}

	width := bytes.IndexByte(grid, '\n')
	height := size / (width + 1)
	if width == 0 || height*(width+1) != size || height*width > MaxCells {
		return false
	}
	for end := width; end < size; end += width + 1 {
		if grid[end] != '\n' {
			return false
		}
	}
	w.layout = newLayout(height, width)
	return true
}

// check reports whether a loaded maze is valid, in half the time of parse.
func (w *workspace) check() bool {
	var roles [64]int32
	for at, size := 0, w.height*(w.width+1); at < size; at += 64 {
		cells := (*[64]byte)(w.grid[at:])
		_, rest := w.sort(cells)
		for rest &= ^uint64(0) >> max(0, at+64-size); rest != 0; rest &= rest - 1 {
			roles[w.byteRoles[cells[bits.TrailingZeros64(rest)&63]]&63]++
		}
	}
	return roles[roleStart] == 1 && int(roles[roleUnknown]) == w.height // the newlines
}

// sort returns a bit for each of 64 cells that is not the commonest wall, and
// for each that is not the commonest floor either.
func (l *legend) sort(cells *[64]byte) (notWall, rest uint64) {
	notWall, notFloor := differ(cells, l.wall, l.floor)
	if l.wall == 0 { // the rules have none
		notWall = ^uint64(0)
	}
	if l.floor == 0 {
		return notWall, notWall
	}
	return notWall, notWall & notFloor
}

// parse fills in the rest of a loaded board, and reports whether the maze is valid.
func (w *workspace) parse() bool {
	if !w.parseCells() {
		return false
	}
	for kind := range w.keys {
		if w.keyCells(kind) != nil {
			w.keysPresent |= 1 << kind
		}
		if w.doorCells(kind) != nil {
			w.doorsPresent |= 1 << kind
		}
	}
	return w.start != noCell
}

// parseCells looks up only the cells that sort leaves over.
func (w *workspace) parseCells() bool {
	w.ground = w.newPlane()
	blocks := 0
	for column := 0; column < w.width; column += 64 {
		inside, above := ^uint64(0)>>max(0, column+64-w.width), uint64(0)
		for row := range w.height {
			cells := (*[64]byte)(w.grid[row*(w.width+1)+column:])
			ground, rest := w.sort(cells)
			for ground, rest = ground&inside, rest&inside; rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros64(rest) & 63
				switch r, at := w.byteRoles[cells[i]], w.cell(row, column+i); {
				case r >= roleExit:
					if w.counts[r]++; w.layers[r] == nil {
						w.layers[r] = w.newPlane()
					}
					w.layers[r][at.word()] |= at.bit()
				case r == roleWall:
					ground &^= 1 << i
				case r == roleStart && w.start == noCell:
					w.start = at
				case r != roleFloor:
					return false
				}
			}
			w.addRow(w.ground, row, column, ground)

			vertical := ground & above
			w.open += bits.OnesCount64(ground)
			w.joins += bits.OnesCount64(vertical) + bits.OnesCount64(ground&(ground>>1))
			blocks += bits.OnesCount64(vertical & (vertical >> 1))
			above = ground
		}
	}
	w.narrow = 8*blocks < w.open // few cells are the corner of an open 2×2 block
	return true
}

// differGo returns a bit for each cell that is not wall, and for each that is
// not floor. kernel_amd64.s has its twin.
func differGo(cells *[64]byte, wall, floor byte) (notWall, notFloor uint64) {
	for i := 56; i >= 0; i -= 8 {
		eight := binary.LittleEndian.Uint64(cells[i:])
		notWall = notWall<<8 | nonZeroBytes(eight^everyByte*uint64(wall))
		notFloor = notFloor<<8 | nonZeroBytes(eight^everyByte*uint64(floor))
	}
	return notWall, notFloor
}

const everyByte = 0x0101010101010101

// nonZeroBytes returns a bit for each byte of x that is not zero. The sum sets
// the top bit of each such byte, and the product gathers those bits.
func nonZeroBytes(x uint64) uint64 {
	const low7, top = everyByte * 0x7f, everyByte * 0x80
	return ((x&low7 + low7) | x) & top * 0x0002040810204081 >> 56
}
