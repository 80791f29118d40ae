package picture

import (
	"image"
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// drawTrails draws each leg in its ink and lane, over the guide if there is one. Where
// no mark hides a change of lane, a stroke makes it.
func (d *drawing) drawTrails(c canvas) {
	pitch, width := d.laneSize()
	if d.cell < d.em/3 { // zoomed out, a line within such cells is too thin to find
		c.group(`class="afar"`, func() {
			d.drawLeg(c, &d.guide, d.guide.whole(), image.Point{}, d.em/4, guideInk)
			for _, l := range d.trail.legs {
				d.drawLeg(c, &d.trail, l, image.Point{}, d.em/4, l.ink)
			}
		})
	}
	d.drawLeg(c, &d.guide, d.guide.whole(), image.Point{}, max(width, d.cell*2/5), guideInk)
	for i, l := range d.trail.legs {
		if from := d.trail.from(l); i > 0 && !d.at(from).standsOut() && d.laneShift(i-1, pitch) != d.laneShift(i, pitch) {
			c.line([]image.Point{d.centre(from).Add(d.laneShift(i-1, pitch)), d.centre(from).Add(d.laneShift(i, pitch))}, width, l.ink)
		}
		d.drawLeg(c, &d.trail, l, d.laneShift(i, pitch), width, l.ink)
	}
	c.group(`class="afar"`, func() { d.drawArrows(c) })
	d.drawStops(c)
	for _, t := range []*trail{&d.guide, &d.trail} {
		for _, j := range d.jumps(t) {
			drawJump(c, d.middle(j.from), d.middle(j.to), max(float64(width)*.45, float64(d.em)/8), j.ink)
		}
	}
}

// drawLeg breaks the line at each jump. A line wider than its cells cannot show
// their every turn, so it leaves out corners that are closer than a third of that.
func (d *drawing) drawLeg(c canvas, t *trail, l leg, shift image.Point, width int, stroke ink) {
	if l.first == l.end || !t.isLine() {
		return
	}
	grain := 1
	if width > 3*d.cell {
		grain = width / 3
	}
	at := func(cell int) image.Point { return d.centre(cell).Add(shift).Div(grain).Mul(grain) }
	corners := []image.Point{at(t.from(l))}
	for s := range t.walk(l) {
		corners = extend(corners, at(s.entered))
		if s.entered != s.to {
			c.line(corners, width, stroke)
			corners = append(corners[:0], at(s.to))
		}
	}
	c.line(corners, width, stroke)
}

// extend adds a point to a line, in place of the last if that is no corner.
func extend(corners []image.Point, p image.Point) []image.Point {
	last := len(corners) - 1
	if p == corners[last] {
		return corners
	}
	if last > 0 {
		before, after := corners[last].Sub(corners[last-1]), p.Sub(corners[last])
		if before.X*after.X+before.Y*after.Y > 0 && before.X*after.Y == before.Y*after.X {
			corners = corners[:last]
		}
	}
	return append(corners, p)
}

// drawArrows puts them on the edges between cells, where marks do not hide them.
// Each lane starts at a different move, so they do not pile up.
func (d *drawing) drawArrows(c canvas) {
	if !d.trail.isLine() {
		return
	}
	pitch, width := d.laneSize()
	size := max(float64(width)*1.3, float64(d.em)*0.3)
	const maxArrows = 500
	strides := 0
	for range d.trail.walk(d.trail.whole()) {
		strides++
	}
	gap := max(3, 6*d.em*d.block/d.cell, strides/maxArrows)
	for i, l := range d.trail.legs {
		wait := (gap/2 + d.lanes[i]) % min(gap, l.end-l.first)
		for s := range d.trail.walk(l) {
			if d.site(s.from) != grid.Room {
				continue
			}
			if wait == 0 {
				edge := d.centre(s.from).Add(d.laneShift(i, pitch)).Add(heading(s.move).Mul(d.cell / 2))
				c.polygon(arrowhead(pointAt(edge), pointAt(heading(s.move)).unit(), size), l.ink)
				wait = gap
			}
			wait--
		}
	}
}

// drawStops puts a dot where each move ends on ice, so that the moves can be counted.
func (d *drawing) drawStops(c canvas) {
	if d.game == nil || d.game.Surfaces&grid.Ice == 0 || len(d.trail.moves) > d.maxMarks {
		return
	}
	pitch, width := d.laneSize()
	for i, l := range d.trail.legs {
		for _, cell := range d.trail.stood[l.first+1 : l.end+1] {
			c.disc(d.middle(int(cell)).plus(pointAt(d.laneShift(i, pitch)), 1), float64(width)*1.1, l.ink)
		}
	}
}

// laneSize returns the distance between lanes, and the width of a line in one.
func (d *drawing) laneSize() (pitch, width int) {
	if d.maxLanes == 1 {
		return d.cell, min(d.cell, d.em/2)
	}
	if d.cell < minDetail { // a gap between lanes would not be seen
		pitch = max(1, d.cell/max(d.laneCount, 1))
		return pitch, min(pitch, d.em/4)
	}
	pitch = max(1, min(d.cell/(d.laneCount+1), max(10, d.em/2)))
	return pitch, max(pitch*2/3, min(pitch, 2))
}

// laneShift moves a leg equally far right and down, so that legs stay apart
// along both rows and columns. The first lanes, the most used, are in the middle.
func (d *drawing) laneShift(leg, pitch int) image.Point {
	if d.cell < d.laneCount { // they would stray into other cells
		return image.Point{}
	}
	lane := d.lanes[leg]
	offset := (lane + 1) / 2 * pitch
	if lane%2 == 0 {
		offset = -offset
	}
	if d.laneCount%2 == 0 {
		offset -= pitch / 2
	}
	return image.Pt(offset, offset)
}

// A jump goes from the portal that a move enters to the cell where it lands.
type jump struct {
	from, to int
	ink      ink
}

// maxJumps is how many different ones are drawn.
const maxJumps = 100

func (b *board) jumps(t *trail) (jumps []jump) {
	for _, l := range t.legs {
		for s := range t.walk(l) {
			j := jump{s.entered, s.to, l.ink}
			if j.from != j.to && len(jumps) < maxJumps && !slices.Contains(jumps, j) {
				jumps = append(jumps, j)
			}
		}
	}
	return jumps
}

// drawJump draws an arc of dots, which cannot be taken for a walk.
func drawJump(c canvas, from, to point, radius float64, fill ink) {
	chord := to.plus(from, -1)
	length := math.Hypot(chord.x, chord.y)
	if length == 0 {
		return
	}
	ahead, rise := point{}.plus(chord, 1/length), min(length/5, 12*radius)
	along := func(share float64) point {
		return from.plus(chord, share).plus(point{ahead.y, -ahead.x}, 4*rise*share*(1-share))
	}
	dots := max(4, int(length/(4*radius)))
	for i := range dots + 1 {
		c.disc(along(float64(i)/float64(dots)), radius, fill)
	}
	c.polygon(arrowhead(along(.5), ahead, 2.6*radius), fill)
}

func arrowhead(centre, ahead point, size float64) []point {
	back, across := centre.plus(ahead, -.8*size), point{-ahead.y, ahead.x}
	return []point{centre.plus(ahead, 1.2*size), back.plus(across, size), back.plus(across, -size)}
}
