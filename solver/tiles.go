package solver

import "math/bits"

// A plane is a set of cells, one bit for each. A word is a tile of 8×8 cells,
// with a byte per row and the leftmost cell in the low bit. A search front
// runs diagonally, so it has up to eight cells in a tile, where it would have
// one or two in a word that held 64 cells of a row.
//
// Tiles run down the maze in strips eight columns wide, and the strips run
// left to right. Each strip ends in at least one empty row and the plane has
// an empty border at both ends, so no move needs a bounds test of its own.
type plane []uint64

// A cell is the index of its bit in a plane.
type cell int32

func (c cell) tile() int   { return int(c >> 6) }
func (c cell) bit() uint64 { return 1 << (c & 63) }

// A patch is some cells of one tile.
type patch struct {
	tile  int
	cells uint64
}

func (p patch) first() cell { return cell(p.tile<<6 | bits.TrailingZeros64(p.cells)) }

// A tiling places the cells of one maze in a plane.
type tiling struct {
	height, width int
	down          int // tiles in a strip
	across        int // from a tile to the one on its right; 0 if there is none
	first, end    int // the tiles inside the border; both are multiples of 4
	words         int // the length of a plane
}

func newTiling(height, width int) tiling {
	t := tiling{height: height, width: width, down: height/8 + 1}
	if width >= 8 {
		t.across = t.down
	}
	wholeVectors := func(words int) int { return (words + 3) &^ 3 }
	t.first = wholeVectors(t.across + 1)
	t.end = t.first + wholeVectors(t.down*((width+7)/8))
	t.words = t.end + t.first
	return t
}

func (t *tiling) cell(row, column int) cell {
	return cell((t.first+column/8*t.down+row/8)<<6 | row%8<<3 | column%8)
}

func (t *tiling) place(c cell) (row, column int) {
	tile := c.tile() - t.first
	return tile%t.down*8 + int(c>>3&7), tile/t.down*8 + int(c&7)
}

const (
	leftColumn  = 0x0101010101010101
	rightColumn = 0x8080808080808080
)

// within returns where one move leads from some cells without leaving the tile.
func within(cells uint64) uint64 {
	return cells<<8 | cells>>8 | cells<<1&^leftColumn | cells>>1&^rightColumn
}

// These return where one move leads from some cells in the next tile that way.
func upward(cells uint64) uint64    { return cells << 56 }
func downward(cells uint64) uint64  { return cells >> 56 }
func leftward(cells uint64) uint64  { return cells << 7 & rightColumn }
func rightward(cells uint64) uint64 { return cells >> 7 & leftColumn }

// beside returns the cells of a tile that are one move from a cell of p.
func (p plane) beside(tile, across int) uint64 {
	return within(p[tile]) | upward(p[tile+1]) | downward(p[tile-1]) |
		leftward(p[tile+across]) | rightward(p[tile-across])
}

func (p plane) has(c cell) bool { return p[c.tile()]&c.bit() != 0 }

// add, remove and meets take a nil plane as empty.

func (p plane) add(other plane) {
	p = p[:len(other)]
	for tile, cells := range other {
		p[tile] |= cells
	}
}

func (p plane) remove(other plane) {
	p = p[:len(other)]
	for tile, cells := range other {
		p[tile] &^= cells
	}
}

func (p plane) meets(other plane) bool {
	p = p[:len(other)]
	for tile, cells := range other {
		if p[tile]&cells != 0 {
			return true
		}
	}
	return false
}

func (p plane) count() int {
	n := 0
	for _, cells := range p {
		n += bits.OnesCount64(cells)
	}
	return n
}

// cells yields the cells of p in the order of their bits.
func (p plane) cells(yield func(cell) bool) {
	for tile, cells := range p {
		for ; cells != 0; cells &= cells - 1 {
			if !yield(patch{tile, cells}.first()) {
				return
			}
		}
	}
}
