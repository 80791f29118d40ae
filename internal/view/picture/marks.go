package picture

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A rank is a place in the order of drawing, so that the marks that matter are on top.
type rank uint8

const (
	underfoot rank = iota // only a surface, which is drawn beneath the route
	scenery
	anyWay
	anyDoor
	anyGate
	anyItem
	anyKey
	device // a switch or a portal
	anyBox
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
		if !s.standsOut() {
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
			m := mark{symbol: d.at(cell), cell: cell, centre: d.middle(cell), size: size, blocked: d.blocked(cell), number: numbers[cell]}
			marks = append(marks, d.fit(m))
		}
	}
	return marks, coloured
}

// fit suits a mark to what is around it, unless it is larger than its cell anyway.
func (d *drawing) fit(m mark) mark {
	switch {
	case d.cramped():
	case d.thin > 0 && d.site(m.cell) == grid.Room:
		m.size *= .75
	case d.thin > 0:
		m.size *= .52
	}
	if m.look == &wideDoorLook && !d.cramped() {
		for _, move := range play.Moves {
			if at := d.place(m.cell).Add(heading(move)); at.In(image.Rect(0, 0, d.width, d.height)) && d.at(at.Y*d.width+at.X) == m.symbol {
				m.joins = append(m.joins, pointAt(heading(move)))
			}
		}
	}
	return m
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
	class, size := "marks", float64(d.cell)
	if d.cramped() {
		class, size = "marks enlarged", d.enlarged()
	}
	d.spread(marks)
	c.group(fmt.Sprintf(`class="%s" data-mark-size="%g" data-cell-size="%g"`, class, size, float64(d.cell)/float64(d.block)), func() {
		for _, m := range marks {
			d.drawMark(c, m)
		}
		for _, cell := range d.changed {
			at := d.centre(cell)
			c.group(d.anchor(cell), func() { drawChange(c, image.Rectangle{Min: at, Max: at}.Inset(-max(d.cell, d.em)/2)) })
		}
		d.drawBumps(c)
		if d.flag != nil {
			c.group(d.anchor(d.flag.cell), func() { d.drawFlag(c) })
		}
	})
}

// anchor returns the attribute by which something keeps to its cell when a page zooms.
func (d *drawing) anchor(cell int) string {
	at := d.middle(cell)
	return fmt.Sprintf(`transform-origin="%g %g"`, at.x, at.y)
}

// drawMark gives a gate that can be played its other look too.
func (d *drawing) drawMark(c canvas, m mark) {
	attributes := fmt.Sprintf(`%s data-cell="%d"`, d.anchor(m.cell), d.whole(m.cell))
	other := map[grid.Role]*look{grid.Gate: &openGateLook, grid.OpenGate: &gateLook}[m.tile.Role()]
	if !d.played || other == nil {
		c.group(attributes, func() { m.draw(c) })
		return
	}
	c.group(fmt.Sprintf(`%s data-gate="%d"`, attributes, m.tile.Kind()), func() {
		m.draw(c)
		c.group(`class="reverse"`, func() {
			m.centre = m.centre.plus(m.aside, 1)
			other.shape(m, c)
		})
	})
}

// spread moves each mark that the cross would hide to a free place nearby, if there is
// one. In a file it parts crowded marks too; on a page, zooming does that better.
func (d *drawing) spread(marks []mark) {
	crowded := d.cramped() && !d.played
	for i := len(marks) - 1; i >= 0; i-- {
		m := &marks[i]
		if !crowded && (!d.crossCovers() || m.cell != d.flag.cell) {
			continue
		}
		isNear := func(p, q point) bool { return math.Hypot(p.x-q.x, p.y-q.y) < m.size*.9 }
		taken := func(p point) bool {
			return d.crossCovers() && isNear(p, d.crossPlace()) ||
				slices.ContainsFunc(marks[i+1:], func(other mark) bool { return isNear(p, other.centre.plus(other.aside, 1)) })
		}
		const perRing, rings = 12, 3
		for try := 0; try < perRing*rings && m.aside == (point{}) && taken(m.centre); try++ {
			sin, cos := math.Sincos(2 * math.Pi * float64(try) / perRing)
			aside := point{}.plus(point{sin, -cos}, m.size*(1.3+float64(try/perRing)))
			if p := m.centre.plus(aside, 1); image.Pt(int(p.x), int(p.y)).In(d.grid) && !taken(p) {
				m.aside = aside
			}
		}
	}
}
