package picture

import "image"

// An entry of an image's legend is a swatch, 2 em wide, and its meaning.
type entry struct {
	text   string
	swatch func(c canvas, centre image.Point)
	at     image.Point // the centre of the swatch
}

func (l *layout) legEntries() []entry {
	var entries []entry
	for _, leg := range l.legs {
		stroke := l.cells[leg.to].ink()
		entries = append(entries, entry{text: l.describe(leg), swatch: func(c canvas, at image.Point) {
			half := image.Pt(l.em/2, 0)
			c.line([]image.Point{at.Sub(half), at.Add(half)}, l.em/7*2, stroke)
			c.polygon(arrowhead(at.Add(half), 'R', float64(l.em)/3), stroke)
		}})
	}
	return entries
}

func (l *layout) symbolEntries() []entry {
	sample := func(s *symbol, size int, blocked bool) func(canvas, image.Point) {
		return func(c canvas, at image.Point) { mark{s, pointAt(at), float64(size), blocked}.draw(c) }
	}
	var entries []entry
	for _, s := range l.samples() {
		entries = append(entries, entry{text: roleNames[s.role], swatch: sample(s, l.em*8/5, false)})
	}
	if s := l.blockedSample(); s != nil {
		entries = append(entries, entry{text: "closed", swatch: sample(s, l.em*4/3, true)})
	}
	if !l.Result.Solved {
		entries = append(entries, entry{text: "in reach", swatch: func(c canvas, at image.Point) {
			c.boxes(only(image.Rectangle{Min: at, Max: at}.Inset(-l.em*3/5)), reachInk)
		}})
	}
	return entries
}

// addLegend sets entries in as many equal columns as fit.
func (l *layout) addLegend(entries []entry) {
	if len(entries) == 0 {
		return
	}
	width := 0
	for _, e := range entries {
		width = max(width, textWidth(e.text, l.em)+l.em*7/2)
	}
	columns := max(1, (l.size.X-2*l.margin()+l.em)/width)
	for i, e := range entries {
		if i%columns == 0 {
			l.size.Y += 2 * l.em
		}
		e.at = image.Pt(l.margin()+l.em*4/5+i%columns*width, l.size.Y-l.em*3/4)
		l.legend = append(l.legend, e)
	}
	l.size.Y += l.em / 2
}

func (l *layout) drawLegend(c canvas) {
	for _, e := range l.legend {
		e.swatch(c, e.at)
		c.text(pointAt(e.at.Add(image.Pt(l.em*7/5, l.em/3))), e.text, textStyle{size: l.em, ink: textInk})
	}
}
