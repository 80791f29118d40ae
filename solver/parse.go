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
	tiling
	grid   []byte           // a byte per cell, and a newline after each row
	ground plane            // every cell but the walls
	layers [roleCount]plane // the exits, and each kind of key and door; nil if none
	start  cell

	keysPresent, doorsPresent keySet
}

func (b *board) exits() plane          { return b.layers[roleExit] }
func (b *board) keyCells(k int) plane  { return b.layers[roleKey+role(k)] }
func (b *board) doorCells(k int) plane { return b.layers[roleDoor+role(k)] }

// parse fills in the board and reports whether the maze is valid. It is built
// for valid mazes, and leaves it to legend.fault to say what is wrong.
func (w *workspace) parse(l *legend, maze string) bool {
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
	grid = append(grid, "\n\n\n\n\n\n\n\n"...) // so that the last cell starts a whole word
	w.board = board{legend: l, grid: grid}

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
	w.tiling = newTiling(height, width)
	w.ground = w.newPlane()
	for column, strip := 0, w.first; column < width; column, strip = column+8, strip+w.down {
		for row := 0; row < height; row += 8 {
			if !w.parseTile(strip+row/8, row, column) {
				return false
			}
		}
	}
	for kind := range l.keys {
		if w.keyCells(kind) != nil {
			w.keysPresent |= 1 << kind
		}
		if w.doorCells(kind) != nil {
			w.doorsPresent |= 1 << kind
		}
	}
	return w.start != 0
}

// parseTile sorts out the commonest wall and floor eight cells at a time, and
// looks up only the rest.
func (w *workspace) parseTile(tile, row, column int) bool {
	stride, rows := w.width+1, min(8, w.height-row)
	grid := w.grid[row*stride+column:]
	walls, floors := leftColumn*uint64(w.wall), leftColumn*uint64(w.floor)

	var notWall, notFloor, anyNUL uint64
	for r := rows - 1; r >= 0; r-- {
		eight := binary.LittleEndian.Uint64(grid[r*stride:])
		notWall = notWall<<8 | nonZeroBytes(eight^walls)
		notFloor = notFloor<<8 | nonZeroBytes(eight^floors)
		anyNUL |= (eight - leftColumn) &^ eight
	}
	if anyNUL&rightColumn != 0 { // NUL is also the wall or floor of rules that have none
		return false
	}
	inside := leftColumn >> (64 - 8*rows) * (uint64(1)<<min(8, w.width-column) - 1)
	ground := notWall & inside

	for rest := ground & notFloor; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		switch r := w.byteRoles[grid[i>>3*stride+i&7]]; {
		case r >= roleExit:
			if w.layers[r] == nil {
				w.layers[r] = w.newPlane()
			}
			w.layers[r][tile] |= rest & -rest
		case r == roleWall:
			ground &^= rest & -rest
		case r == roleStart && w.start == 0:
			w.start = cell(tile<<6 | i)
		case r != roleFloor:
			return false
		}
	}
	w.ground[tile] = ground
	return true
}

// nonZeroBytes returns a bit for each byte of x that is not zero.
func nonZeroBytes(x uint64) uint64 {
	const low7 = ^uint64(rightColumn)
	return ((x&low7 + low7) | x) & rightColumn * 0x0002040810204081 >> 56
}
