package picture

import (
	"image"
	"math"
)

// A canvas is an image format. Lengths are in pixels.
type canvas interface {
	box(box image.Rectangle, fill ink)
	// bitmap stretches an image over a box, by a whole factor.
	bitmap(box image.Rectangle, pixels image.Image)
	polygon(corners []point, fill ink)
	disc(centre point, radius float64, fill ink)
	// line joins corners by straight strokes, with round joints.
	line(corners []image.Point, width int, stroke ink)
	// text writes one line in a fixed-width font, from a point on its baseline.
	text(at point, text string, style textStyle)
	// group gives SVG attributes to what draw adds, for a page's player to find.
	group(attributes string, draw func())
}

type point struct{ x, y float64 }

func pointAt(p image.Point) point { return point{float64(p.X), float64(p.Y)} }

func (p point) plus(q point, times float64) point { return point{p.x + q.x*times, p.y + q.y*times} }

func (p point) unit() point { return point{}.plus(p, 1/math.Hypot(p.x, p.y)) }

type textStyle struct {
	size          int
	ink           ink
	bold, centred bool
}
