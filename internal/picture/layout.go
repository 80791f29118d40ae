package picture

import (
	"image"
	"iter"

	"github.com/rivo/uniseg"
)

// A canvas is an image format. Lengths are in pixels.
type canvas interface {
	boxes(boxes iter.Seq[image.Rectangle], fill ink)
	polygon(corners []point, fill ink)
	disc(centre point, radius float64, fill ink)
	// line joins corners by level and upright strokes, with round joints.
	line(corners []image.Point, width int, stroke ink)
	// text writes one line in a fixed-width font, from a point on its baseline.
	text(at point, text string, style textStyle)
}

type point struct{ x, y float64 }

func pointAt(p image.Point) point { return point{float64(p.X), float64(p.Y)} }

type textStyle struct {
	size          int
	ink           ink
	bold, centred bool
}

const (
	maxImageSide = 2048 // in cells

	// A maze is drawn about usualSpan pixels long, and up to maxSpan if its cells
	// or lanes need that. A PNG of maxSpan² pixels takes 64 MiB.
	usualSpan, maxSpan = 960, 4096
	minCell, maxCell   = 4, 48

	// minDetail is the smallest cell with room for a letter.
	minDetail = 16
)

// A layout says where everything goes in an image: from the top, the heading,
// the maze, the notes and the legend.
type layout struct {
	*board
	size image.Point
	grid image.Rectangle
	cell int
	em   int // the size of text, which grows with the image so as to survive zooming out

	lanes     []int // by leg
	laneCount int

	captions []caption
	legend   []entry
}

type caption struct {
	at    image.Point
	text  string
	style textStyle
}

func newLayout(s Scene, m medium) (*layout, error) {
	b, err := newBoard(s, m)
	if err != nil {
		return nil, err
	}
	l := &layout{board: b}
	l.lanes, l.laneCount = b.lanes()
	l.cell = cellSize(max(b.width, b.height), l.laneCount)
	span := image.Pt(b.width, b.height).Mul(l.cell)
	l.em = max(15, max(span.X, min(span.Y, 4*span.X))/72)

	// The size grows downwards as each part is added.
	l.size = image.Pt(max(span.X, 30*l.em)+2*l.margin(), l.em)
	l.addCaption(b.clean(s.Title), textStyle{size: l.em * 4 / 3, ink: textInk, bold: true})
	l.addCaption(b.summary(), textStyle{size: l.em, ink: noteInk})
	l.grid = image.Rectangle{Max: span}.Add(image.Pt((l.size.X-span.X)/2, l.size.Y+l.em*3/2))
	l.size.Y = l.grid.Max.Y + l.em
	for _, note := range b.notes() {
		l.addCaption(note, textStyle{size: l.em, ink: textInk})
		l.size.Y += l.em / 2
	}
	l.addLegend(l.legEntries())
	l.addLegend(l.symbolEntries())
	l.size.Y += l.em / 2
	return l, nil
}

func cellSize(side, lanes int) int {
	cell := min(max(usualSpan/side, minCell), maxCell)
	pitch := min(max(cell/6, 2), 5)
	return min(max(cell, (lanes+1)*pitch), maxSpan/side)
}

func (l *layout) margin() int { return 2 * l.em }

// textWidth allows 5/8 em for a column. Common fixed-width fonts take 0.6.
func textWidth(text string, size int) int { return uniseg.StringWidth(text) * size * 5 / 8 }

func (l *layout) addCaption(text string, style textStyle) {
	columns := (l.size.X - 2*l.margin()) * 8 / (5 * style.size)
	for _, line := range wrap(text, columns) {
		l.size.Y += style.size * 3 / 2
		l.captions = append(l.captions, caption{image.Pt(l.margin(), l.size.Y), line, style})
	}
}

func (l *layout) centre(cell int) image.Point {
	return l.grid.Min.Add(l.place(cell).Mul(l.cell)).Add(image.Pt(l.cell/2, l.cell/2))
}

func (l *layout) draw(c canvas) {
	c.boxes(only(image.Rectangle{Max: l.size}), paperInk)
	l.drawGround(c)
	l.drawRoute(c)
	l.drawMarks(c)
	for _, line := range l.captions {
		c.text(pointAt(line.at), line.text, line.style)
	}
	l.drawLegend(c)
}

func (l *layout) drawGround(c canvas) {
	walls := wallInk
	if l.cell < minDetail {
		walls = paleWallInk
	}
	c.boxes(only(l.grid.Inset(-2)), walls) // the edge is a wall too
	c.boxes(only(l.grid), floorInk)
	c.boxes(l.runs(func(cell int) bool { return l.reached[cell] }), reachInk)
	c.boxes(l.runs(func(cell int) bool { return l.cells[cell].role == wall }), walls)
}

// runs yields a box for each unbroken run of chosen cells in a row.
func (l *layout) runs(chosen func(cell int) bool) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for y := range l.height {
			for x := 0; x < l.width; x++ {
				first := x
				for x < l.width && chosen(y*l.width+x) {
					x++
				}
				if x > first && !yield(image.Rect(first*l.cell, y*l.cell, x*l.cell, (y+1)*l.cell).Add(l.grid.Min)) {
					return
				}
			}
		}
	}
}

func only(box image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) { yield(box) }
}
