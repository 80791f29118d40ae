package canvas

import "math"

// A Surface is what the things of a level are put on: a Canvas, or first an Extent.
type Surface interface {
	Brush(*Thing) Brush
	Paint(Brush, Shape) error
	PaintCell(Brush, Point)
}

// An Extent finds the box of whole cells around the things of a level that has no edges.
type Extent struct{ Box }

// NewExtent returns the extent of nothing.
func NewExtent() *Extent { return &Extent{nowhere} }

// Brush returns no brush, as a thing counts whether or not it paints.
func (*Extent) Brush(*Thing) Brush { return 0 }

// Paint takes in the cells whose centres a shape spans, and the one that holds its own.
func (e *Extent) Paint(_ Brush, s Shape) error {
	b := s.bounds()
	e.PaintCell(0, b.centre())
	if line, ok := s.(Line); ok && !b.isUnderACell() {
		for i := 1; i < len(line); i++ {
			e.PaintCell(0, boxAround(line[i-1], line[i]).centre())
		}
	}
	first := func(edge float64) float64 { return math.Floor(edge + 0.5 + slack) }
	end := func(edge float64) float64 { return math.Ceil(edge - 0.5 - slack) }
	e.Box = e.union(Box{first(b.Left), first(b.Top), end(b.Right), end(b.Bottom)})
	return nil
}

// PaintCell takes in the cell that holds a point.
func (e *Extent) PaintCell(_ Brush, at Point) {
	x, y := math.Floor(at.X+slack), math.Floor(at.Y+slack)
	e.Box = e.union(Box{x, y, x + 1, y + 1})
}
