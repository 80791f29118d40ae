package picture

import (
	"image"
	"image/color"
)

// maxEntries is how many passages the legend of an image lists.
const maxEntries = 30

// An entry of an image's legend is a swatch, 2 em wide, and its meaning.
type entry struct {
	text   string
	swatch func(c canvas, centre image.Point)
	at     image.Point // the centre of the swatch
}

func (d *drawing) passageEntries(em int) (entries []entry) {
	passages := d.passages()
	for _, p := range passages[:min(len(passages), maxEntries)] {
		entries = append(entries, entry{text: p.text, swatch: func(c canvas, at image.Point) {
			half := image.Pt(em/2, 0)
			if p.trail == &d.guide { // as it is drawn: broad, and with no arrows
				c.line([]image.Point{at.Sub(half), at.Add(half)}, em/3*2, p.ink)
				return
			}
			c.line([]image.Point{at.Sub(half), at.Add(half)}, em/7*2, p.ink)
			c.polygon(arrowhead(pointAt(at.Add(half)), point{1, 0}, float64(em)/3), p.ink)
		}})
	}
	if more := len(passages) - maxEntries; more > 0 {
		entries = append(entries, entry{text: "and " + plural(more, "more leg"), swatch: func(canvas, image.Point) {}})
	}
	return entries
}

func (d *drawing) markEntries(em int) (entries []entry) {
	add := func(text string, swatch func(canvas, image.Point)) {
		entries = append(entries, entry{text: text, swatch: swatch})
	}
	size := float64(em)
	for _, s := range d.samples() {
		add(s.title(), func(c canvas, at image.Point) { d.drawSample(c, s, at, size*1.6) })
	}
	if len(d.trail.pushes) > 0 {
		add("where a box is left", func(c canvas, at image.Point) { drawLeftBox(c, pointAt(at), size*1.6) })
	}
	if s := d.blockedSample(); s != nil {
		add("closed", func(c canvas, at image.Point) {
			mark{symbol: s, centre: pointAt(at), size: size * 1.3, blocked: true}.draw(c)
		})
	}
	square := func(at image.Point) image.Rectangle { return image.Rectangle{Min: at, Max: at}.Inset(-em * 3 / 5) }
	if d.hasRegion() {
		add("in reach", func(c canvas, at image.Point) {
			c.bitmap(square(at), image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{d.ground.reach}))
		})
	}
	if len(d.jumps(&d.trail))+len(d.jumps(&d.guide)) > 0 {
		add("jump", func(c canvas, at image.Point) {
			drawJump(c, pointAt(at.Add(image.Pt(-em*3/4, em/4))), pointAt(at.Add(image.Pt(em*3/4, em/4))), size/8, sceneryInk)
		})
	}
	if len(d.changed) > 0 {
		add(d.changeName(), func(c canvas, at image.Point) { drawChange(c, square(at)) })
	}
	if d.bumped > 0 {
		add(plural(d.bumped, "bump"), func(c canvas, at image.Point) { drawBump(c, pointAt(at), size*1.2) })
	}
	if d.flag != nil {
		add(d.flag.text, func(c canvas, at image.Point) { drawCross(c, pointAt(at), size*1.3) })
	}
	return entries
}
