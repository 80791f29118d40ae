package wave

// A Layout places the cells of one maze in a plane. A maze of up to 64×64 is
// folded (fold.go), and any other is tiled (tiles.go). Only the flood and the
// step of a wave know which; the searches work on planes and cells.
type Layout struct {
	Height, Width int
	words         int   // the length of a plane
	fold          *fold // nil if it is tiled

	// Of a tiled layout:
	down       int // tiles in a strip
	across     int // from a tile to the one on its right; 0 if there is none
	first, end int // the tiles inside the border
}

func newLayout(height, width int) Layout {
	if height <= foldSide && width <= foldSide {
		vectors := (height + 7) / 8
		return Layout{Height: height, Width: width, words: 2 * lanes * vectors, fold: &folds[vectors]}
	}
	l := Layout{Height: height, Width: width, down: height/8 + 1}
	if width >= 8 {
		l.across = l.down
	}
	l.first = l.across + 1
	l.end = l.first + l.down*((width+7)/8)
	l.words = (l.end + l.first + wordsAtOnce - 1) / wordsAtOnce * wordsAtOnce
	return l
}

// Folded reports whether a whole wave takes mere microseconds.
func (l *Layout) Folded() bool { return l.fold != nil }

// Cell returns the cell at a spot of the maze.
func (l *Layout) Cell(s Spot) Cell {
	if l.Folded() {
		return l.fold.cell(s.Row, s.Column)
	}
	return Cell((l.first+s.Column>>3*l.down+s.Row>>3)<<6 | s.Row&7<<3 | s.Column&7)
}

// Spot returns where a cell is.
func (l *Layout) Spot(c Cell) Spot {
	if l.Folded() {
		return l.fold.spot(c)
	}
	tile := c.Word() - l.first
	return Spot{tile%l.down*8 + int(c>>3&7), tile/l.down*8 + int(c&7)}
}

// Contains reports whether a spot is in the maze.
func (l *Layout) Contains(s Spot) bool {
	return uint(s.Row) < uint(l.Height) && uint(s.Column) < uint(l.Width)
}

// Color returns 0 or 1 for a cell, as on a chessboard. Every move changes it.
func (l *Layout) Color(c Cell) int {
	s := l.Spot(c)
	return (s.Row + s.Column) & 1
}

// AddRow adds up to 64 cells of a row to p, from a column that is a multiple of 64.
func (l *Layout) AddRow(p Plane, row, column int, cells uint64) {
	if l.Folded() {
		word := l.fold.cell(row, 0).Word()
		p[word] |= cells & evenColumns
		p[word^lanes] |= cells &^ evenColumns
		return
	}
	for tile := l.Cell(Spot{row, column}).Word(); cells != 0; tile, cells = tile+l.down, cells>>8 {
		p[tile] |= cells & 0xff << (row & 7 << 3)
	}
}

// Row returns what AddRow would add to make p. Outside the maze, that is nothing.
func (l *Layout) Row(p Plane, row, column int) (cells uint64) {
	if !l.Contains(Spot{row, column}) {
		return 0
	}
	word := l.Cell(Spot{row, column}).Word()
	if l.Folded() {
		return p[word]&evenColumns | p[word^lanes]&^evenColumns
	}
	for i := 0; i < min(64, l.Width-column); i, word = i+8, word+l.down {
		cells |= p[word] >> (row & 7 << 3) & 0xff << (i & 63)
	}
	return cells
}

// Beside returns the cells of a word that are one move from a cell of p.
func (l *Layout) Beside(p Plane, word int) uint64 {
	if l.Folded() {
		return l.fold.beside(p, word)
	}
	return within(p[word]) | upward(p[word+1]) | downward(p[word-1]) |
		leftward(p[word+l.across]) | rightward(p[word-l.across])
}

// FirstBeside returns the first of the cells that is one move from a region, or NoCell.
func (l *Layout) FirstBeside(region, cells Plane) Cell {
	for word, candidates := range cells {
		if candidates == 0 {
			continue
		}
		if met := candidates & l.Beside(region, word); met != 0 {
			return patch{word, met}.first()
		}
	}
	return NoCell
}

// A Spot is a cell by its row and column, which may lie outside the maze.
type Spot struct{ Row, Column int }

// Directions are in an order that makes direction^1 the opposite one.
var Directions = [4]Spot{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// Letters has the letter of each direction.
const Letters = "UDLR"

// Before returns where a move in a direction must start to end at s.
func (s Spot) Before(direction int) Spot {
	d := Directions[direction&3]
	return Spot{s.Row - d.Row, s.Column - d.Column}
}
