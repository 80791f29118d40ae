package canvas

import "math"

// Lengths here count cells. A shape covers the cells whose centres are inside
// it; where it is thinner than a cell, it covers those along its middle instead,
// so that no move can cross it.

// slack keeps rounding from moving an edge across a centre, or a point across a line.
const slack = 1e-6

// A Shape is a Line, a Slab or a Polygon.
type Shape interface {
	bounds() Box
	draw(*raster)
	mayGraze() bool // its outline may run through centres
	moved(by Point) Shape
}

// nudges move a shape off the centres that it grazes, to each side of them.
var nudges = [...]Point{{1e-3, 1.4e-3}, {-1e-3, 1.4e-3}, {1e-3, -1.4e-3}, {-1e-3, -1.4e-3}}

// A Point is a place, or a step from one.
type Point struct{ X, Y float64 }

// Plus returns the point some steps away.
func (p Point) Plus(step Point, times float64) Point {
	return Point{p.X + times*step.X, p.Y + times*step.Y}
}

func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64       { return math.Hypot(p.X, p.Y) }

func (p Point) isInLineWithCentres() bool {
	return math.Abs(p.X-math.Floor(p.X)-0.5) < slack || math.Abs(p.Y-math.Floor(p.Y)-0.5) < slack
}

// A Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

var nowhere = Box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

func boxAround(points ...Point) Box {
	b := nowhere
	for _, p := range points {
		b = b.union(Box{p.X, p.Y, p.X, p.Y})
	}
	return b
}

func (b Box) union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

func (b Box) centre() Point      { return Point{(b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2} }
func (b Box) isUnderACell() bool { return max(b.Right-b.Left, b.Bottom-b.Top) < 1-slack }

// isNear reports whether the numbers of a box's cells fit an int, and slack its floats.
func (b Box) isNear() bool {
	return max(math.Abs(b.Left), math.Abs(b.Top), math.Abs(b.Right), math.Abs(b.Bottom)) < 1e9 // NaN is not
}

// centresWithin returns the cells, from first to before end, whose centres lie strictly between two edges.
func centresWithin(low, high float64) (first, end int) {
	return int(math.Floor(low + 0.5 + slack)), int(math.Ceil(high - 0.5 - slack))
}

// cellsAlong returns the cells that a stretch runs through, or the one that holds a point.
func cellsAlong(low, high float64) (first, end int) {
	first = int(math.Floor(low + slack))
	return first, max(first+1, int(math.Ceil(high-slack)))
}

// A raster takes those cells of a shape that lie within its edges.
type raster struct {
	left, top, right, bottom int
	visit                    func(x, y int)
	strokes                  int
}

// afford counts some work, and reports whether there is room for it.
func (r *raster) afford(strokes int) bool {
	r.strokes += max(strokes, 0)
	return r.strokes <= MaxStrokes
}

func (r *raster) columns(first, end int) (int, int) { return max(first, r.left), min(end, r.right) }
func (r *raster) rows(first, end int) (int, int)    { return max(first, r.top), min(end, r.bottom) }
