package picture

import (
	"image"
	"math"
)

// A flag marks where something went wrong.
type flag struct {
	cell    int
	after   int         // so many moves of the trail
	heading image.Point // of the move from there that is at fault, if there is one
	text    string
}

// isAmong reports whether a flag belongs in the panel of some legs.
func (f flag) isAmong(legs []leg) bool {
	return len(legs) == 0 || legs[0].first <= f.after && f.after <= legs[len(legs)-1].end
}

func (d *drawing) crossSize() float64 { return max(float64(d.cell)*.6, d.enlarged()*.8) }

// crossCovers reports whether the cross is too large to share a cell with a mark, which must then give way.
func (d *drawing) crossCovers() bool { return d.flag != nil && d.crossSize() > float64(d.cell)*.75 }

// crossPlace is in the way of a move that is at fault, and else on the cell, or on its corner if it has a mark.
func (d *drawing) crossPlace() point {
	at, cell := d.middle(d.flag.cell), float64(d.cell)
	switch {
	case d.flag.heading != image.Point{}:
		return at.plus(pointAt(d.flag.heading), cell*.6)
	case d.at(d.flag.cell).standsOut() && !d.crossCovers():
		return at.plus(point{1, -1}, cell*.4)
	}
	return at
}

func (d *drawing) drawFlag(c canvas) {
	if ahead := d.flag.heading.Mul(d.cell / 2); ahead != (image.Point{}) && !d.at(d.flag.cell).standsOut() {
		_, width := d.laneSize()
		c.line([]image.Point{d.centre(d.flag.cell), d.centre(d.flag.cell).Add(ahead)}, width, alarmInk)
	}
	drawCross(c, d.crossPlace(), d.crossSize())
}

// drawCross draws the sign of a flag.
func drawCross(c canvas, centre point, size float64) {
	c.disc(centre, size*.58, paperInk)
	c.disc(centre, size*.5, alarmInk)
	for _, along := range []point{{1, 1}, {1, -1}} {
		across := point{along.y, -along.x}
		from, to := centre.plus(along, -size*.22), centre.plus(along, size*.22)
		half := size * .045
		c.polygon([]point{from.plus(across, half), to.plus(across, half), to.plus(across, -half), from.plus(across, -half)}, paperInk)
	}
}

// drawBumps puts a burst where each refused move of an answer met its wall.
func (d *drawing) drawBumps(c canvas) {
	for _, bump := range d.bumps[:min(len(d.bumps), d.maxMarks)] {
		c.group(d.anchor(bump.cell), func() {
			drawBump(c, d.middle(bump.cell).plus(pointAt(bump.heading), float64(d.cell)/2), d.crossSize()*.7)
		})
	}
}

var burst = around(16, math.Pi/8, func(i int) float64 { return .5 - .25*float64(i%2) }, point{})

func drawBump(c canvas, centre point, size float64) {
	mark{centre: centre, size: size}.fill(c, burst, alarmInk)
}
