package canvas

import "math"

// A Surface is what the things of a level are put on: a Canvas, or first an Extent.
type Surface interface {
	Brush(*Thing) Brush
	Paint(Brush, Shape) error
	PaintCell(Brush, Point)
}

// An Extent finds the box of whole cells around a level that has no edges: its
// tiles, and what its objects paint.
type Extent struct {
	*Palette
	box Box
}

// NewExtent returns the extent of nothing.
func NewExtent(p *Palette) *Extent { return &Extent{p, nowhere} }

// Box returns the box, which has a cell even if the level has nothing.
func (e *Extent) Box() Box {
	if e.box == nowhere {
		return Box{Right: 1, Bottom: 1}
	}
	return e.box
}

// Paint takes in the cells whose centres a shape spans, and the one that holds its own.
func (e *Extent) Paint(brush Brush, s Shape) error {
	b := s.bounds()
	if brush != 0 {
		e.PaintCell(brush, b.centre())
	}
	if brush == 0 || e.IsSingle(brush) || b.isUnderACell() {
		return nil
	}
	if line, ok := s.(Line); ok {
		for i := 1; i < len(line); i++ {
			e.PaintCell(0, boxAround(line[i-1], line[i]).centre())
		}
	}
	first := func(edge float64) float64 { return math.Floor(edge + 0.5 + slack) }
	end := func(edge float64) float64 { return math.Ceil(edge - 0.5 - slack) }
	e.box = e.box.union(Box{first(b.Left), first(b.Top), end(b.Right), end(b.Bottom)})
	return nil
}

// PaintCell takes in the cell that holds a point.
func (e *Extent) PaintCell(_ Brush, at Point) {
	x, y := math.Floor(at.X+slack), math.Floor(at.Y+slack)
	e.box = e.box.union(Box{x, y, x + 1, y + 1})
}
