package canvas

// A Line runs through some points. One point is a line too.
type Line []Point

func (l Line) bounds() Box { return boxAround(l...) }

func (l Line) mayGraze() bool { return false }

func (l Line) moved(by Point) Shape {
	moved := make(Line, len(l))
	for i, p := range l {
		moved[i] = p.Plus(by, 1)
	}
	return moved
}

func (l Line) draw(r *raster) {
	for i := 1; i < len(l); i++ {
		r.stretch(l[i-1], l[i])
		if i > 1 || l[0] == l[len(l)-1] { // a bend on the corner of a cell
			r.stretch(l[i-1], l[i-1])
		}
	}
}

func (r *raster) stretch(a, b Point) {
	if a.X > b.X {
		a, b = b, a
	}
	left, right := r.columns(cellsAlong(a.X, b.X))
	for x := left; x < right; x++ {
		enters, leaves := a.Y, b.Y
		if slope := (b.Y - a.Y) / (b.X - a.X); b.X-a.X > slack {
			enters, leaves = a.Y+slope*max(float64(x)-a.X, 0), b.Y-slope*max(b.X-float64(x+1), 0)
		}
		top, bottom := r.rows(cellsAlong(min(enters, leaves), max(enters, leaves)))
		if !r.afford(max(bottom-top, 1)) {
			return
		}
		for y := top; y < bottom; y++ {
			r.visit(x, y)
		}
	}
}
