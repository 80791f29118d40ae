package picture

import "image"

const (
	minCell, maxCell = 4, 48

	// minDetail is the smallest cell with room for a letter.
	minDetail = 16
)

// A format says how large and how full an image of a maze is.
type format struct {
	// A maze is drawn about span pixels long, and up to maxSpan if its cells or
	// lanes need that.
	span, maxSpan int

	ems      int // how many times the size of text fits into that length
	maxLanes int
	minWall  int // how thick a wall between cells is at least, if they have room

	// The marks of one rank are drawn only while they are few. Past maxEnlarged
	// they would hide small cells, and past maxMarks they would bloat the image.
	maxEnlarged, maxMarks int

	ground ground
	played bool // on a page, which can zoom and step through the moves
}

var (
	// A PNG of 4096² pixels takes 64 MiB.
	fileFormat      = format{span: 960, maxSpan: 4096, ems: 72, maxLanes: 27, minWall: 2, maxEnlarged: 100, maxMarks: 4000, ground: paperGround}
	figureFormat    = format{span: 960, maxSpan: 4096, ems: 60, maxLanes: 8, minWall: 2, maxEnlarged: 100, maxMarks: 1000, ground: clearGround, played: true}
	thumbnailFormat = format{span: 480, maxSpan: 512, ems: 28, maxLanes: 1, minWall: 5, maxEnlarged: 8, maxMarks: 60, ground: faintGround}
)

// A drawing is a board at a scale.
type drawing struct {
	*board
	format
	grid image.Rectangle // where the maze is

	// A cell is so many pixels wide or, in a maze too long for that, a pixel has
	// a block of so many cells each way. One of the two is 1.
	cell, block int

	// thin is the width of a wall between cells, of which cell then has one. It
	// is 0 where the places of a lattice are too small to differ in size.
	thin int

	em int // the size of text, which grows with the image so as to survive zooming out

	lanes     []int // by leg
	laneCount int
}

func newDrawing(b *board, f format) *drawing {
	d := &drawing{board: b, format: f}
	d.lanes, d.laneCount = b.lanes(f.maxLanes)
	side := max(b.width, b.height)
	d.cell, d.block = max(1, d.cellSize(side)), (side+f.maxSpan-1)/f.maxSpan
	d.grid.Max = image.Pt(b.width+d.block-1, b.height+d.block-1).Div(d.block).Mul(d.cell)
	if rooms := b.inCells(image.Pt(b.width, b.height)); b.isLattice() && d.cellSize(side/2+1) >= minCell {
		d.cell, d.block = d.cellSize(side/2+1), 1
		d.thin = max(1, d.cell/10, min(d.cell/6, f.minWall))
		d.cell -= d.cell % d.thin
		d.grid.Max = rooms.Mul(d.cell).Add(image.Pt(d.thin, d.thin))
	}
	d.em = max(15, max(d.grid.Dx(), min(d.grid.Dy(), 4*d.grid.Dx()))/f.ems)
	return d
}

func (d *drawing) cellSize(side int) int {
	cell := min(max(d.span/side, minCell), maxCell)
	if d.isLattice() || len(d.trail.pushes) > 0 { // marks on edges, or many lanes, need the room
		cell = min(max(d.span/side, minCell), maxCell*3/2)
	}
	pitch := min(max(cell/6, 2), 5)
	return min(max(cell, (d.laneCount+1)*pitch), d.maxSpan/side)
}

// centre is in whole pixels, for lines, which a canvas centres by itself.
func (d *drawing) centre(cell int) image.Point { return d.doubled(cell).Div(2) }

// middle is the exact centre of a cell.
func (d *drawing) middle(cell int) point { return point{}.plus(pointAt(d.doubled(cell)), .5) }

// doubled is the centre of a cell in half pixels.
func (d *drawing) doubled(cell int) image.Point {
	at := d.place(cell).Mul(d.cell)
	if d.thin > 0 {
		return d.grid.Min.Mul(2).Add(at).Add(image.Pt(d.thin, d.thin))
	}
	return d.grid.Min.Add(at.Div(d.block)).Mul(2).Add(image.Pt(d.cell, d.cell))
}

func (d *drawing) drawMaze(c canvas) {
	marks, coloured := d.chooseMarks()
	if d.thin > 0 {
		c.bitmap(d.grid, d.thinOut(d.paintGround(coloured)))
	} else {
		for _, side := range frame(d.grid, 2) { // the edge is a wall too
			c.box(side, sceneryInk)
		}
		c.bitmap(d.grid, shrink(d.paintGround(coloured), d.block))
	}
	c.group(`class="route"`, func() { d.drawPushes(c) })
	d.drawSurfaces(c)
	c.group(`class="route"`, func() { d.drawTrails(c) })
	d.drawMarks(c, marks)
}

// frame returns the four sides of a border around a box.
func frame(box image.Rectangle, width int) []image.Rectangle {
	out := box.Inset(-width)
	return []image.Rectangle{
		image.Rect(out.Min.X, out.Min.Y, out.Max.X, box.Min.Y), image.Rect(out.Min.X, box.Max.Y, out.Max.X, out.Max.Y),
		image.Rect(out.Min.X, box.Min.Y, box.Min.X, box.Max.Y), image.Rect(box.Max.X, box.Min.Y, out.Max.X, box.Max.Y),
	}
}
