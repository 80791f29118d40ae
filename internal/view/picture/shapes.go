package picture

import (
	"image"
	"math"
	"strconv"

	"github.com/mazeq/mazeq/internal/maze/play"
)

// A mark is the shape of a symbol with its label.
type mark struct {
	*symbol
	cell    int
	centre  point
	size    float64
	blocked bool
	number  int     // of the leg that ends here, if legs have numbers
	aside   point   // how far it has moved from its cell, to be seen
	joins   []point // the sides on which a wide door goes on
}

// Outlines are for a mark of size 1 centred on the origin.
var (
	diamond  = []point{{0, -.44}, {.44, 0}, {0, .44}, {-.44, 0}}
	keyBlade = []point{
		{.06, -.06}, {.45, .33}, {.45, .45}, {.33, .45}, {.28, .4}, {.2, .48}, {.12, .4}, {.2, .32}, {-.06, .06},
	}
	gem   = []point{{-.2, -.3}, {.2, -.3}, {.37, -.06}, {0, .4}, {-.37, -.06}}
	lever = []point{{-.38, .36}, {-.28, -.14}, {.02, -.14}, {.16, -.4}, {.28, -.34}, {.18, -.14}, {.28, -.14}, {.38, .36}}
	arch  = append([]point{{-.33, .4}, {.33, .4}}, around(17, math.Pi/16, func(int) float64 { return .33 }, point{0, -.08})...)
	star  = around(20, math.Pi/10, func(i int) float64 { return .34 + .11*float64(i%2) }, point{})
)

// around returns points at equal angles about a centre, from the right over the top.
func around(count int, angle float64, radius func(int) float64, centre point) (outline []point) {
	for i := range count {
		sin, cos := math.Sincos(angle * float64(i))
		outline = append(outline, centre.plus(point{cos, -sin}, radius(i)))
	}
	return outline
}

func rectangle(left, top, right, bottom float64) []point {
	return []point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

func (m mark) draw(c canvas) {
	if m.aside != (point{}) { // a thread ties it to its cell
		home, across := m.centre, point{-m.aside.y, m.aside.x}.unit()
		m.centre = home.plus(m.aside, 1)
		c.polygon([]point{home, m.centre.plus(across, m.size/16), m.centre.plus(across, -m.size/16)}, sceneryInk)
	}
	if m.blocked {
		c.disc(m.centre, m.size*.68, alarmInk)
		c.disc(m.centre, m.size*.56, paperInk)
		m.size *= .88
	}
	m.shape(m, c)
	if m.number > 0 {
		m.centre, m.size = m.centre.plus(point{.36, -.34}, m.size), m.size*.56
		c.disc(m.centre, m.size*.42, textInk)
		m.write(c, strconv.Itoa(m.number), paperInk)
	}
}

func (m mark) drawStart(c canvas) { m.solidly(c, diamond) }
func (m mark) drawDoor(c canvas)  { m.solidly(c, arch) }

func (m mark) drawUnknown(c canvas) { m.solidly(c, rectangle(-.36, -.36, .36, .36)) }

func (m mark) drawFloor(c canvas) {
	c.disc(m.centre, m.size*.36, paperInk) // so that it can be read where a route crosses it
	m.size *= 1.1
	m.write(c, string(m.label), m.ink)
}

func (m mark) drawExit(c canvas) {
	if m.frame != 0 { // a door in its key's colour, with the exit inside
		m.size *= 1.05
		m.fill(c, arch, m.frame)
		m.size *= .7
	}
	m.solidly(c, star)
}

func (m mark) drawKey(c canvas) { m.drawKeyAround(c, m.ink, paperInk) }

// What is used up is drawn hollow.
func (m mark) drawSpentKey(c canvas) { m.drawKeyAround(c, paperInk, m.ink) }

func (m mark) drawKeyAround(c canvas, inside, letter ink) {
	bow := m.centre.plus(point{-.08, -.08}, m.size)
	c.disc(bow, m.size*.39, paperInk)
	c.polygon(m.scaled(keyBlade, 1), m.ink)
	c.disc(bow, m.size*.34, m.ink)
	c.disc(bow, m.size*.26, inside)
	m.centre = bow
	m.write(c, string(m.label), letter)
}

func (m mark) drawSpentDoor(c canvas) {
	m.fill(c, arch, m.ink)
	c.polygon(m.scaled(arch, .76), m.ink.pale())
	m.write(c, string(m.label), m.ink)
}

// drawWideDoor draws one part of a slab, which runs on into the parts beside it.
func (m mark) drawWideDoor(c canvas) {
	slab := func(half, onward float64) []point {
		low, high := point{-half, -half}, point{half, half}
		for _, side := range m.joins {
			far := point{}.plus(side, onward)
			low, high = point{min(low.x, far.x), min(low.y, far.y)}, point{max(high.x, far.x), max(high.y, far.y)}
		}
		return m.scaled(rectangle(low.x, low.y, high.x, high.y), 1)
	}
	c.polygon(slab(.44, .51), m.ink)
	c.polygon(slab(.35, .56), m.ink.pale()) // over the seam
	m.write(c, string(m.label), m.ink)
}

func (m mark) drawItem(c canvas) {
	m.fill(c, gem, m.ink)
	m.centre.y -= m.size * .03
	m.size *= .85
	m.write(c, string(m.label), paperInk)
}

func (m mark) drawOneWay(c canvas) {
	ahead := pointAt(heading(play.Moves[m.tile.Kind()]))
	across := point{-ahead.y, ahead.x}
	for _, tip := range []float64{.06, .38} {
		var chevron []point
		for _, p := range []point{{0, 0}, {-.28, .36}, {-.44, .36}, {-.16, 0}, {-.44, -.36}, {-.28, -.36}} {
			chevron = append(chevron, point{}.plus(ahead, tip+p.x).plus(across, p.y))
		}
		c.polygon(m.scaled(chevron, 1), m.ink)
	}
}

func (m mark) drawPortal(c canvas) {
	for i, radius := range []float64{.49, .44, .37, .31} {
		c.disc(m.centre, m.size*radius, []ink{paperInk, m.ink}[i%2])
	}
	m.write(c, string(m.label), paperInk)
}

func (m mark) drawSwitch(c canvas) {
	m.fill(c, lever, m.ink)
	c.disc(m.centre.plus(point{.23, -.38}, m.size), m.size*.11, m.ink)
	m.centre.y += m.size * .09
	m.write(c, string(m.label), paperInk)
}

func (m mark) drawGate(c canvas) {
	c.polygon(m.scaled(rectangle(-.46, -.46, .46, .46), 1), m.ink.pale())
	for _, left := range []float64{-.44, -.18, .08, .34} {
		c.polygon(m.scaled(rectangle(left, -.44, left+.1, .44), 1), m.ink)
	}
	c.polygon(m.scaled(rectangle(-.44, -.23, .44, .23), 1), m.ink)
	m.write(c, string(m.label), paperInk)
}

func (m mark) drawOpenGate(c canvas) {
	for _, corner := range []point{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		var bracket []point
		for _, p := range []point{{.44, .44}, {.18, .44}, {.18, .34}, {.34, .34}, {.34, .18}, {.44, .18}} {
			bracket = append(bracket, point{p.x * corner.x, p.y * corner.y})
		}
		c.polygon(m.scaled(bracket, 1), m.ink)
	}
	c.disc(m.centre, m.size*.26, m.ink.pale())
	m.write(c, string(m.label), m.ink)
}

func (m mark) solidly(c canvas, outline []point) {
	m.fill(c, outline, m.ink)
	m.write(c, string(m.label), paperInk)
}

// fill draws an outline with a pale rim, which parts it from routes and walls.
func (m mark) fill(c canvas, outline []point, fill ink) {
	c.polygon(m.scaled(outline, 1.14), paperInk)
	c.polygon(m.scaled(outline, 1), fill)
}

func (m mark) write(c canvas, label string, letters ink) {
	style := textStyle{size: int(m.size*.46 + 1.5), ink: letters, bold: true, centred: true}
	c.text(point{m.centre.x, m.centre.y + float64(style.size)*.34}, label, style)
}

func (m mark) scaled(outline []point, by float64) []point {
	corners := make([]point, len(outline))
	for i, p := range outline {
		corners[i] = m.centre.plus(p, m.size*by)
	}
	return corners
}

func drawChange(c canvas, cell image.Rectangle) {
	for _, side := range frame(cell, max(2, cell.Dx()/10)) {
		c.box(side, changeInk)
	}
}
