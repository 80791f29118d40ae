package picture

import "image"

// drawRoute draws each leg in the colour of what it reaches.
func (l *layout) drawRoute(c canvas) {
	pitch, width := l.laneSize()
	if l.cell < l.em/3 { // zoomed out, a line within such cells is too thin to find
		for i, leg := range l.legs {
			c.line(l.corners(leg, l.laneShift(i, pitch)), l.em/3, l.cells[leg.to].ink().pale())
		}
	}
	for i, leg := range l.legs {
		c.line(l.corners(leg, l.laneShift(i, pitch)), width, l.cells[leg.to].ink())
	}

	// Arrows go on top of every line, on the edges between cells, where marks do
	// not hide them. Each lane starts at a different move, so they do not pile up.
	size := max(float64(width)*1.3, float64(l.em)*0.3)
	gap := max(3, 6*l.em/l.cell)
	for i, leg := range l.legs {
		wait := (gap/2 + l.lanes[i]) % min(gap, len(leg.moves))
		for cell, move := range l.walk(leg) {
			if wait--; wait < 0 {
				edge := l.centre(cell).Add(l.laneShift(i, pitch)).Add(heading(move).Mul(l.cell / 2))
				c.polygon(arrowhead(edge, move, size), l.cells[leg.to].ink())
				wait = gap - 1
			}
		}
	}
}

// laneSize returns the distance between lanes, and the width of a line in one.
func (l *layout) laneSize() (pitch, width int) {
	if l.cell < minDetail { // a gap between lanes would not be seen
		pitch = max(1, l.cell/max(l.laneCount, 1))
		return pitch, min(pitch, l.em/4)
	}
	pitch = max(1, min(l.cell/(l.laneCount+1), 10))
	return pitch, max(pitch*2/3, min(pitch, 2))
}

// laneShift moves a leg equally far right and down, so that legs stay apart
// along both rows and columns. The first lanes, the most used, are in the middle.
func (l *layout) laneShift(leg, pitch int) image.Point {
	lane := l.lanes[leg]
	offset := (lane + 1) / 2 * pitch
	if lane%2 == 0 {
		offset = -offset
	}
	if l.laneCount%2 == 0 {
		offset -= pitch / 2
	}
	return image.Pt(offset, offset)
}

func (l *layout) corners(leg leg, shift image.Point) []image.Point {
	at := l.centre(leg.from).Add(shift)
	corners := []image.Point{at}
	for move, count := range leg.straights() {
		at = at.Add(heading(move).Mul(count * l.cell))
		corners = append(corners, at)
	}
	return corners
}

func arrowhead(centre image.Point, move byte, size float64) []point {
	at, ahead := pointAt(centre), pointAt(heading(move))
	dx, dy := ahead.x*size, ahead.y*size
	return []point{
		{at.x + 1.2*dx, at.y + 1.2*dy},
		{at.x - 0.8*dx - dy, at.y - 0.8*dy + dx},
		{at.x - 0.8*dx + dy, at.y - 0.8*dy - dx},
	}
}
