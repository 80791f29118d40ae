package picture

import (
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// Ice, targets and costs lie under whatever else a cell has, and under the route.
// Each tints its cell and, where there is room, has a sign that needs no colour.

// costTints bounds the colours of an image's ground.
const costTints = 8

// title is a symbol's name in the legend, as in "key, costs 3".
func (s *symbol) title() string {
	var parts []string
	if s.name != "" {
		parts = append(parts, s.name)
	}
	if s.surface&grid.Target != 0 && s.look != &targetLook {
		parts[0] += " on a target"
	}
	if s.surface&grid.Ice != 0 && s.look != &iceLook {
		parts[0] += " on ice"
	}
	if s.cost > 1 {
		parts = append(parts, "costs "+strconv.Itoa(s.cost))
	}
	return strings.Join(parts, ", ")
}

// tint returns the colour of a symbol's surface, or 0. Costs darken by their order in the rules.
func (b *board) tint(s *symbol) ink {
	switch {
	case s.surface&grid.Target != 0:
		return targetTint
	case s.surface&grid.Ice != 0:
		return iceTint
	case s.cost > 1:
		step := (s.surface.CostIndex()*costTints - 1) / max(len(b.legend.Costs)-1, 2)
		return cheapTint.towards(dearTint, float64(step)/(costTints-1))
	}
	return 0
}

var surfaceSigns = []struct {
	surface grid.Surface
	draw    func(mark, canvas)
}{{grid.Ice, mark.drawIce}, {grid.Target, mark.drawTarget}, {grid.Costly, mark.drawCost}}

func (d *drawing) drawSurfaces(c canvas) {
	for _, sign := range surfaceSigns {
		if d.cramped() || d.game == nil || d.game.Surfaces&sign.surface == 0 {
			continue
		}
		var cells []int
		for cell := 0; cell < len(d.cells) && len(cells) <= d.maxMarks; cell++ {
			if d.at(cell).surface&sign.surface != 0 && d.site(cell) == grid.Room {
				cells = append(cells, cell)
			}
		}
		if len(cells) > d.maxMarks {
			continue
		}
		for _, cell := range cells {
			sign.draw(mark{symbol: d.at(cell), centre: d.middle(cell), size: float64(d.cell - d.thin)}, c)
		}
	}
}

// drawSample draws a symbol for the legend, on its surface.
func (d *drawing) drawSample(c canvas, s *symbol, at image.Point, size float64) {
	m := mark{symbol: s, centre: pointAt(at), size: size}
	if tint := d.tint(s); tint != 0 {
		c.polygon(m.scaled(rectangle(-.5, -.5, .5, .5), 1), tint)
	}
	for _, sign := range surfaceSigns {
		if s.surface&sign.surface != 0 {
			sign.draw(m, c)
		}
	}
	m.draw(c)
}

func (m mark) drawIce(c canvas) {
	for _, glint := range [][]point{{{.08, .4}, {.4, .08}, {.4, .14}, {.14, .4}}, {{.25, .4}, {.4, .25}, {.4, .31}, {.31, .4}}} {
		c.polygon(m.scaled(glint, 1), iceInk)
	}
}

// drawTarget draws a ring that shows around a box.
func (m mark) drawTarget(c canvas) {
	const corners = 24
	circle := func(radius, turn float64) []point {
		return around(corners+1, turn*2*math.Pi/corners, func(int) float64 { return radius }, point{})
	}
	c.polygon(m.scaled(append(circle(.47, 1), circle(.4, -1)...), 1), targetInk)
}

func (m mark) drawCost(c canvas) {
	text := strconv.Itoa(m.cost)
	style := textStyle{size: max(8, int(m.size*min(.3, 1.4/float64(len(text))))), ink: costInk}
	c.text(m.centre.plus(point{-.45, -.45}, m.size).plus(point{0, .8}, float64(style.size)), text, style)
}
