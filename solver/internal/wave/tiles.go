package wave

// In the tiled layout a tile is 8 rows by 16 columns, and has a word for each
// colour of the chessboard. A front is all of one colour, and in each column of
// two rows just one cell has that colour. So a word has four lanes of 16 bits,
// one for each pair of rows, with the leftmost cell in the low bit.
//
// Tiles run down the maze in strips, and the strips run left to right. Each
// strip ends in at least one empty row, and there is an empty border at both
// ends, so no move needs a bounds test of its own. A plane has all the words of
// the first colour, and then all those of the second.

const (
	tileRows, tileColumns = 8, 16

	leftColumn  = 0x0001000100010001
	rightColumn = 0x8000800080008000
)

// A tiling is the layout for one size of maze.
type tiling struct {
	down       int // tiles in a strip
	across     int // from a tile to the one on its right; 0 if there is none
	first, end int // the tiles inside the border
	half       int // from a tile's first word to its second
}

func newTiling(height, width int) tiling {
	t := tiling{down: height/tileRows + 1}
	if width >= tileColumns {
		t.across = t.down
	}
	t.first = roundUp(t.across+1, lanes) + lanes
	t.end = t.first + t.down*roundUp(width, tileColumns)/tileColumns
	t.half = roundUp(t.end, lanes) + t.first
	return t
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func (t *tiling) tile(row, column int) int { return t.first + column>>4*t.down + row>>3 }

func (t *tiling) cell(row, column int) Cell {
	return Cell((t.tile(row, column)+(row^column)&1*t.half)<<6 | row&6<<3 | column&15)
}

func (t *tiling) color(word int) int {
	if word >= t.half {
		return 1
	}
	return 0
}

func (t *tiling) spot(c Cell) Spot {
	color := t.color(c.Word())
	tile, down := uint32(c.Word()-color*t.half-t.first), uint32(t.down)
	return Spot{int(tile%down)*tileRows + int(c>>3&6) + (color^int(c))&1, int(tile/down)*tileColumns + int(c&15)}
}

// upperCells returns the cells of a colour that are in the upper row of their lane.
func upperCells(color int) uint64 { return evenColumns << (color & 1) }

// stepFrom returns, for a front of some colour, how far away the words of the
// other colour are, and its upper cells.
func (t *tiling) stepFrom(color int) (flip int, upper uint64) {
	return (1 - color&1*2) * t.half, upperCells(color)
}

// edges returns the cells from which a move leaves the tile.
func edges(upper uint64) uint64 { return leftColumn | rightColumn | upper&0xffff | ^upper&^(1<<48-1) }

// within returns where one move leads from some cells without leaving the tile.
func within(cells, upper uint64) uint64 {
	return cells | cells<<1&^leftColumn | cells>>1&^rightColumn | (cells&upper)>>16 | (cells&^upper)<<16
}

// These return where one move leads from some cells in the next tile that way.
func upward(cells, upper uint64) uint64   { return (cells & upper) << 48 }
func downward(cells, upper uint64) uint64 { return (cells &^ upper) >> 48 }
func leftward(cells uint64) uint64        { return cells << 15 & rightColumn }
func rightward(cells uint64) uint64       { return cells >> 15 & leftColumn }

// beside returns the cells of a word that are one move from a cell of p.
func (t *tiling) beside(p Plane, word int) uint64 {
	flip, lower := t.stepFrom(t.color(word))
	from, upper := word+flip, ^lower
	return within(p[from], upper) | upward(p[from+1], upper) | downward(p[from-1], upper) |
		leftward(p[from+t.across]) | rightward(p[from-t.across])
}

// setBand writes a band to the four tiles that it covers, or as many as there are.
func (t *tiling) setBand(p Plane, top, column int, rows *Band) {
	a, b := interleave(rows[0], rows[1])
	c, d := interleave(rows[2], rows[3])
	e, f := interleave(rows[4], rows[5])
	g, h := interleave(rows[6], rows[7])
	var first, second [4]uint64
	first[0], first[1], first[2], first[3] = transpose(a, c, e, g)
	second[0], second[1], second[2], second[3] = transpose(b, d, f, h)
	for i, tile := 0, t.tile(top, column); i < len(first) && tile < t.end; i, tile = i+1, tile+t.down {
		p[tile], p[tile+t.half] = first[i], second[i]
	}
}

// band reads what setBand writes.
func (t *tiling) band(p Plane, top, column int, rows *Band) {
	var first, second [4]uint64
	for i, tile := 0, t.tile(top, column); i < len(first) && tile < t.end; i, tile = i+1, tile+t.down {
		first[i], second[i] = p[tile], p[tile+t.half]
	}
	a, c, e, g := transpose(first[0], first[1], first[2], first[3])
	b, d, f, h := transpose(second[0], second[1], second[2], second[3])
	rows[0], rows[1] = interleave(a, b)
	rows[2], rows[3] = interleave(c, d)
	rows[4], rows[5] = interleave(e, f)
	rows[6], rows[7] = interleave(g, h)
}

// interleave turns two rows into their two colours, or back.
func interleave(upper, lower uint64) (first, second uint64) {
	swap := (upper ^ lower) &^ evenColumns
	return upper ^ swap, lower ^ swap
}

// transpose turns the four lanes of each word into one lane of every word.
func transpose(a, b, c, d uint64) (_, _, _, _ uint64) {
	a, b = swapLanes(a, b, 16, 0x0000ffff0000ffff)
	c, d = swapLanes(c, d, 16, 0x0000ffff0000ffff)
	a, c = swapLanes(a, c, 32, 0xffffffff)
	b, d = swapLanes(b, d, 32, 0xffffffff)
	return a, b, c, d
}

func swapLanes(a, b uint64, width uint, low uint64) (_, _ uint64) {
	swap := (a>>width ^ b) & low
	return a ^ swap<<width, b ^ swap
}
