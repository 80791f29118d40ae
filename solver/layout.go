package solver

// A layout places the cells of one maze in a plane. A maze of up to 64×64 is
// folded (fold.go), and any other is tiled (tiles.go). Only the flood and the
// step of a wave know which; the searches work on planes and cells.
type layout struct {
	height, width int
	words         int   // the length of a plane
	fold          *fold // nil if it is tiled

	// Of a tiled layout:
	down       int // tiles in a strip
	across     int // from a tile to the one on its right; 0 if there is none
	first, end int // the tiles inside the border
}

func newLayout(height, width int) layout {
	if height <= foldSide && width <= foldSide {
		vectors := (height + 7) / 8
		return layout{height: height, width: width, words: 2 * lanes * vectors, fold: &folds[vectors]}
	}
	l := layout{height: height, width: width, down: height/8 + 1}
	if width >= 8 {
		l.across = l.down
	}
	l.first = l.across + 1
	l.end = l.first + l.down*((width+7)/8)
	l.words = (l.end + l.first + wordsAtOnce - 1) / wordsAtOnce * wordsAtOnce
	return l
}

func (l *layout) folded() bool { return l.fold != nil }

func (l *layout) cell(row, column int) cell {
	if l.folded() {
		return l.fold.cell(row, column)
	}
	return cell((l.first+column>>3*l.down+row>>3)<<6 | row&7<<3 | column&7)
}

func (l *layout) place(c cell) (row, column int) {
	if l.folded() {
		return l.fold.place(c)
	}
	tile := c.word() - l.first
	return tile%l.down*8 + int(c>>3&7), tile/l.down*8 + int(c&7)
}

// color returns 0 or 1 for a cell, as on a chessboard. Every move changes it.
func (l *layout) color(c cell) int {
	row, column := l.place(c)
	return (row + column) & 1
}

// addRow adds up to 64 cells of a row to p, from a column that is a multiple of 64.
func (l *layout) addRow(p plane, row, column int, cells uint64) {
	if l.folded() {
		word := l.fold.cell(row, 0).word()
		p[word] |= cells & evenColumns
		p[word^lanes] |= cells &^ evenColumns
		return
	}
	for tile := l.cell(row, column).word(); cells != 0; tile, cells = tile+l.down, cells>>8 {
		p[tile] |= cells & 0xff << (row & 7 << 3)
	}
}

// row returns what addRow would add to make p. Outside the maze, that is nothing.
func (l *layout) row(p plane, row, column int) (cells uint64) {
	if !l.contains(spot{row, column}) {
		return 0
	}
	word := l.cell(row, column).word()
	if l.folded() {
		return p[word]&evenColumns | p[word^lanes]&^evenColumns
	}
	for i := 0; i < min(64, l.width-column); i, word = i+8, word+l.down {
		cells |= p[word] >> (row & 7 << 3) & 0xff << (i & 63)
	}
	return cells
}

// beside returns the cells of a word that are one move from a cell of p.
func (l *layout) beside(p plane, word int) uint64 {
	if l.folded() {
		return l.fold.beside(p, word)
	}
	return within(p[word]) | upward(p[word+1]) | downward(p[word-1]) |
		leftward(p[word+l.across]) | rightward(p[word-l.across])
}

// A spot is a cell by its row and column, which may lie outside the maze.
type spot struct{ row, column int }

// directions are in an order that makes direction^1 the opposite one.
var directions = [4]spot{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

const directionLetters = "UDLR"

func (l *layout) spot(c cell) spot {
	row, column := l.place(c)
	return spot{row, column}
}

// before returns where a move in a direction must start to end at s.
func (s spot) before(direction int) spot {
	d := directions[direction&3]
	return spot{s.row - d.row, s.column - d.column}
}

func (l *layout) contains(s spot) bool {
	return uint(s.row) < uint(l.height) && uint(s.column) < uint(l.width)
}
