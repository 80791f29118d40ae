package wave

// A Layout places the cells of one maze in a plane. A maze of up to 64×64 is
// folded (fold.go), and any other is tiled (tiles.go). Only the flood and the
// step of a wave know which; the searches work on planes and cells.
type Layout struct {
	Height, Width int
	words         int   // the length of a plane
	fold          *fold // nil if it is tiled
	tiling        tiling
}

func newLayout(height, width int) Layout {
	if height <= foldSide && width <= foldSide {
		vectors := (height + 7) / 8
		return Layout{Height: height, Width: width, words: 2 * lanes * vectors, fold: &folds[vectors]}
	}
	t := newTiling(height, width)
	return Layout{Height: height, Width: width, words: 2 * t.half, tiling: t}
}

// Folded reports whether a whole wave takes mere microseconds.
func (l *Layout) Folded() bool { return l.fold != nil }

// Cell returns the cell at a spot of the maze.
func (l *Layout) Cell(s Spot) Cell {
	if l.Folded() {
		return l.fold.cell(s.Row, s.Column)
	}
	return l.tiling.cell(s.Row, s.Column)
}

// Spot returns where a cell is.
func (l *Layout) Spot(c Cell) Spot {
	if l.Folded() {
		return l.fold.spot(c)
	}
	return l.tiling.spot(c)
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

// RowCells has the cells of 64 columns of a row, for look-ups quicker than Cell.
type RowCells struct {
	first Cell // the cell of the first column
	odd   Cell // what is added in each odd column
	jump  Cell // what is added after each 16 columns
}

// RowCells returns the cells from a column that is a multiple of 64.
func (l *Layout) RowCells(row, column int) RowCells {
	if l.Folded() {
		first := l.fold.cell(row, 0)
		return RowCells{first, (first ^ lanes<<6) - first, 0}
	}
	t := &l.tiling
	first := t.cell(row, column)
	return RowCells{first, t.cell(row, column+1) - 1 - first, Cell(t.down<<6 - tileColumns)}
}

// At returns cell i.
func (r RowCells) At(i int) Cell { return r.first + Cell(i) + Cell(i&1)*r.odd + Cell(i>>4)*r.jump }

// A Band has a bit for each cell of 8 rows and 64 columns, from a row and a
// column that are multiples of those. Its bits outside the maze are 0.
type Band [tileRows]uint64

// SetStrip writes the bands of 64 columns to a plane in which their cells are still empty.
func (l *Layout) SetStrip(p Plane, column int, rows []uint64) {
	if l.Folded() {
		l.fold.setRows(p, rows)
		return
	}
	for top := 0; top < len(rows); top += tileRows {
		l.tiling.setBand(p, top, column, (*Band)(rows[top:]))
	}
}

// Band reads a band from a plane, or from outside the maze.
func (l *Layout) Band(p Plane, top, column int, rows *Band) {
	switch {
	case !l.Contains(Spot{top, column}):
		*rows = Band{}
	case l.Folded():
		l.fold.band(p, top, rows)
	default:
		l.tiling.band(p, top, column, rows)
	}
}

// Beside returns the cells of a word that are one move from a cell of p.
func (l *Layout) Beside(p Plane, word int) uint64 {
	if l.Folded() {
		return l.fold.beside(p, word)
	}
	return l.tiling.beside(p, word)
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

// Distance returns the moves to another spot, were there no walls.
func (s Spot) Distance(to Spot) int {
	down, across := to.Row-s.Row, to.Column-s.Column
	return max(down, -down) + max(across, -across)
}

// Directions are in an order that makes direction^1 the opposite one.
var Directions = [4]Spot{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// Letters has the letter of each direction.
const Letters = "UDLR"

// Before returns where a move in a direction must start to end at s.
func (s Spot) Before(direction int) Spot {
	d := Directions[direction&3]
	return Spot{s.Row - d.Row, s.Column - d.Column}
}
