package canvas

import "math"

// A Slab is a box, an ellipse or a capsule, at any angle.
type Slab struct {
	Corner, Across, Down Point // a corner, and the two sides that start at it
	Round                Point // the radii of its corners, as parts of those sides: 0.5 and 0.5 make an ellipse
}

// Upright returns the box at a corner with some size.
func Upright(corner, size Point) Slab {
	return Slab{Corner: corner, Across: Point{X: size.X}, Down: Point{Y: size.Y}}
}

func (s Slab) bounds() Box {
	far := s.Corner.Plus(s.Across, 1)
	return boxAround(s.Corner, far, s.Corner.Plus(s.Down, 1), far.Plus(s.Down, 1))
}

func (s Slab) mayGraze() bool {
	return s.Corner.isInLineWithCentres() || s.Corner.Plus(s.Across, 1).Plus(s.Down, 1).isInLineWithCentres()
}

func (s Slab) moved(by Point) Shape {
	s.Corner = s.Corner.Plus(by, 1)
	return s
}

// overshoot is how far a thin shape that was drawn by hand may reach into a cell and not take it.
const overshoot = 0.2

func (s Slab) draw(r *raster) {
	long := s.Across
	if s.Down.length() > long.length() {
		long = s.Down
	}
	thickness := math.Abs(s.Across.cross(s.Down)) / long.length()
	reach := 0.5 - overshoot/long.length() // of the middle line, from the centre
	tapers := s.Round == Point{0.5, 0.5} && thickness < 2 && long.length() > 3*thickness
	switch {
	case long.length() < 1-slack:
		reach = 0
	case thickness < 1-slack:
	case (s.fill(r) || s.moved(nudges[0]).(Slab).fill(r)) && !tapers: // with centres only on its edge, it takes those below and to the right
		return
	case !tapers: // it lies between the centres
		reach = 0.5 - min(thickness/long.length(), 1)/2
	}
	centre := s.bounds().centre()
	r.stretch(centre.Plus(long, -reach), centre.Plus(long, reach))
}

// fill reports whether any centre was inside.
func (s Slab) fill(r *raster) (filled bool) {
	b, area := s.bounds(), s.Across.cross(s.Down)
	left, right := r.columns(centresWithin(b.Left, b.Right))
	top, bottom := r.rows(centresWithin(b.Top, b.Bottom))
	for y := top; y < bottom && r.afford(max(right-left, 1)); y++ {
		for x := left; x < right; x++ {
			p := Point{float64(x) + 0.5, float64(y) + 0.5}.Plus(s.Corner, -1)
			if s.holds(p.cross(s.Down)/area, s.Across.cross(p)/area) {
				filled = true
				r.visit(x, y)
			}
		}
	}
	return filled
}

// holds takes a point as parts of the two sides.
func (s Slab) holds(across, down float64) bool {
	const slack = 1e-9
	across, down = min(across, 1-across), min(down, 1-down)
	if across < s.Round.X && down < s.Round.Y {
		return math.Hypot(1-across/s.Round.X, 1-down/s.Round.Y) < 1-slack
	}
	return across > slack && down > slack
}
