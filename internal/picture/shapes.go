package picture

import "math"

// A mark is the shape of a symbol with its label: a key, an arch for a door, a
// diamond for the start and a star for an exit.
type mark struct {
	*symbol
	centre  point
	size    float64
	blocked bool
}

// Outlines are for a mark of size 1 centred on the origin.
var (
	diamond  = []point{{0, -.44}, {.44, 0}, {0, .44}, {-.44, 0}}
	keyBlade = []point{
		{.06, -.06}, {.45, .33}, {.45, .45}, {.33, .45}, {.28, .4}, {.2, .48}, {.12, .4}, {.2, .32}, {-.06, .06},
	}
)

func arch() []point {
	outline := []point{{-.33, .4}, {.33, .4}}
	for i := range 17 {
		sin, cos := math.Sincos(math.Pi * float64(i) / 16)
		outline = append(outline, point{.33 * cos, -.08 - .33*sin})
	}
	return outline
}

func star() []point {
	var outline []point
	for i := range 20 {
		sin, cos := math.Sincos(math.Pi * float64(i) / 10)
		radius := .45 - .11*float64(i%2)
		outline = append(outline, point{radius * sin, -radius * cos})
	}
	return outline
}

func (m mark) draw(c canvas) {
	if m.blocked {
		c.disc(m.centre, m.size*.68, blockedInk)
		c.disc(m.centre, m.size*.56, paperInk)
		m.size *= .88
	}
	switch m.role {
	case start:
		m.fill(c, diamond, startInk)
	case door:
		m.fill(c, arch(), m.ink())
	case exit:
		if m.needs != 0 { // a door in its key's colour, with the exit inside
			m.size *= 1.05
			m.fill(c, arch(), kindInks[m.kind])
			m.size *= .7
		}
		m.fill(c, star(), exitInk)
	default:
		bow := point{m.centre.x - m.size*.08, m.centre.y - m.size*.08}
		c.disc(bow, m.size*.39, paperInk)
		c.polygon(m.scaled(keyBlade, 1), m.ink())
		c.disc(bow, m.size*.34, m.ink())
		m.centre = bow
	}
	style := textStyle{size: int(m.size*.46 + 1.5), ink: paperInk, bold: true, centred: true}
	c.text(point{m.centre.x, m.centre.y + float64(style.size)*.34}, string(m.label), style)
}

// fill draws an outline with a pale rim, which parts it from routes and walls.
func (m mark) fill(c canvas, outline []point, fill ink) {
	c.polygon(m.scaled(outline, 1.14), paperInk)
	c.polygon(m.scaled(outline, 1), fill)
}

func (m mark) scaled(outline []point, by float64) []point {
	corners := make([]point, len(outline))
	for i, p := range outline {
		corners[i] = point{m.centre.x + p.x*m.size*by, m.centre.y + p.y*m.size*by}
	}
	return corners
}
