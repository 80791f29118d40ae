package picture

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A rank is a place in the order of drawing, so that the marks that matter are on top.
type rank uint8

const (
	scenery rank = iota
	anyWay
	anyDoor
	anyGate
	anyItem
	anyKey
	device // a switch or a portal
	anyExit
	inTheWay // a door or gate that the trail passes, or that is blocked
	stop     // the end of a leg
	waypoint // the start, or the end of the trail
	rankCount
)

// cramped reports whether cells have no room for a letter, so that marks are
// larger than cells.
func (d *drawing) cramped() bool { return d.cell < max(minDetail, d.em) }

func (d *drawing) enlarged() float64 { return float64(d.em * 7 / 4) }

// chooseMarks returns the marks to draw, in order, and the ranks that have too many.
func (d *drawing) chooseMarks() (marks []mark, coloured [rankCount]bool) {
	size, limit := float64(d.cell), d.maxMarks
	if d.cramped() {
		size, limit = d.enlarged(), d.maxEnlarged
	}
	raised := d.raisedRanks()
	var byRank [rankCount][]int
	for cell := range d.cells {
		s := d.at(cell)
		if !s.marked() {
			continue
		}
		r := max(s.rank, raised[cell])
		if d.blocked(cell) {
			r = inTheWay
		}
		if len(byRank[r]) <= limit {
			byRank[r] = append(byRank[r], cell)
		}
		if len(byRank[r]) > limit {
			coloured[r], coloured[s.rank] = true, true
		}
	}
	numbers := d.stopNumbers()
	for r, cells := range byRank {
		if len(cells) > limit {
			continue
		}
		if rank(r) == waypoint {
			size = max(size, d.enlarged())
		}
		for _, cell := range cells {
			marks = append(marks, mark{d.at(cell), cell, d.middle(cell), size, d.blocked(cell), numbers[cell]})
		}
	}
	return marks, coloured
}

// raisedRanks returns, by cell, the ranks that marks owe to the trail.
func (d *drawing) raisedRanks() []rank {
	ranks := make([]rank, len(d.cells))
	for _, l := range d.trail.legs {
		for s := range d.trail.walk(l) {
			if at := d.at(s.to); at.marked() && (at.rank == anyDoor || at.rank == anyGate) {
				ranks[s.to] = inTheWay
			}
		}
		ranks[d.trail.to(l)] = stop
	}
	if len(d.trail.legs) > 0 {
		ranks[d.trail.to(d.trail.whole())] = waypoint
	}
	return ranks
}

// stopNumbers returns, by cell, the number of the first leg to end there.
func (d *drawing) stopNumbers() map[int]int {
	numbers := map[int]int{}
	if d.maxLanes > 1 && d.numbered() {
		for i, l := range slices.Backward(d.trail.legs) {
			numbers[d.trail.to(l)] = i + 1
		}
	}
	return numbers
}

func (d *drawing) drawMarks(c canvas, marks []mark) {
	class := `class="marks"`
	if d.cramped() {
		class = `class="marks enlarged"`
		if !d.played { // zooming parts them better
			d.spread(c, marks)
		}
	}
	c.group(class, func() {
		for _, m := range marks {
			d.drawMark(c, m)
		}
		for _, cell := range d.changed {
			at := d.centre(cell)
			c.group("", func() { drawChange(c, image.Rectangle{Min: at, Max: at}.Inset(-max(d.cell, d.em)/2)) })
		}
		if d.flag != nil {
			c.group("", func() { d.drawFlag(c) })
		}
	})
}

// drawMark gives a gate that can be played its other look too.
func (d *drawing) drawMark(c canvas, m mark) {
	attributes := fmt.Sprintf(`data-cell="%d"`, m.cell)
	other := map[grid.Role]*look{grid.Gate: &openGateLook, grid.OpenGate: &gateLook}[m.tile.Role()]
	if !d.played || other == nil {
		c.group(attributes, func() { m.draw(c) })
		return
	}
	c.group(fmt.Sprintf(`%s data-gate="%d"`, attributes, m.tile.Kind()), func() {
		m.draw(c)
		c.group(`class="reverse"`, func() { other.shape(m, c) })
	})
}

// drawFlag puts the cross in the way of a move that is at fault, and else on the cell, or
// on its corner if it has a mark.
func (d *drawing) drawFlag(c canvas) {
	size := max(float64(d.cell)*.6, d.enlarged()*.8)
	at := d.middle(d.flag.cell)
	switch marked := d.at(d.flag.cell).marked(); {
	case d.flag.move != 0 && marked:
		at = at.plus(pointAt(headings[d.flag.move]), max(float64(d.cell)*.6, size))
	case d.flag.move != 0:
		ahead := headings[d.flag.move].Mul(d.cell / 2)
		_, width := d.laneSize()
		c.line([]image.Point{d.centre(d.flag.cell), d.centre(d.flag.cell).Add(ahead)}, width, alarmInk)
		at = at.plus(pointAt(ahead), 1.2)
	case marked:
		at = at.plus(point{1, -1}, size*.65)
	}
	drawCross(c, at, size)
}

// spread moves each mark that a later one would hide to a free place nearby, if
// there is one, and ties it to its cell with a thread.
func (d *drawing) spread(c canvas, marks []mark) {
	for i := len(marks) - 1; i >= 0; i-- {
		m, home := &marks[i], marks[i].centre
		taken := func(p point) bool {
			return slices.ContainsFunc(marks[i+1:], func(other mark) bool {
				return math.Hypot(p.x-other.centre.x, p.y-other.centre.y) < m.size*.9
			})
		}
		if !taken(home) {
			continue
		}
		const perRing, rings = 12, 3
		for try := range perRing * rings {
			sin, cos := math.Sincos(2 * math.Pi * float64(try) / perRing)
			p := home.plus(point{sin, -cos}, m.size*(1.3+float64(try/perRing)))
			if image.Pt(int(p.x), int(p.y)).In(d.grid) && !taken(p) {
				across := point{cos, sin}
				c.polygon([]point{home, p.plus(across, m.size/16), p.plus(across, -m.size/16)}, sceneryInk)
				m.centre = p
				break
			}
		}
	}
}
