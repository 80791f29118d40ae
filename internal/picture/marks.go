package picture

import (
	"image"
	"math"
	"slices"
)

// Marks of one rank are drawn only while they are few. Past maxEnlarged they
// would hide small cells, and past maxMarks they would bloat the image.
const maxEnlarged, maxMarks = 100, 4000

// The ranks of marks, in the order drawn, so that the ones that matter are on top.
const (
	anyDoor = iota
	anyKey
	anyExit
	doorMet  // on the route, or blocking the way
	waypoint // the start, or the end of a leg
	rankCount
)

// drawMarks draws the start, exits, keys and doors. Where cells have no room for
// a letter, marks are larger than cells.
func (l *layout) drawMarks(c canvas) {
	enlarged := l.em * 7 / 4
	size, limit := l.cell, maxMarks
	cramped := l.cell < max(minDetail, l.em)
	if cramped {
		size, limit = enlarged, maxEnlarged
	}

	var byRank [rankCount][]int
	for cell, rank := range l.ranks() {
		if l.cells[cell].marked() {
			byRank[rank] = append(byRank[rank], cell)
		}
	}
	var marks []mark
	for rank, cells := range byRank {
		if len(cells) > limit {
			l.colourCells(c, cells)
			continue
		}
		if rank == waypoint {
			size = max(size, enlarged)
		}
		for _, cell := range cells {
			marks = append(marks, mark{l.cells[cell], pointAt(l.centre(cell)), float64(size), l.blocked[cell]})
		}
	}
	if cramped {
		l.spread(c, marks)
	}
	for _, m := range marks {
		m.draw(c)
	}
}

// spread moves each mark that a later one would hide to a free place nearby, if
// there is one, and ties it to its cell with a thread.
func (l *layout) spread(c canvas, marks []mark) {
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
			distance := m.size * (1.3 + float64(try/perRing))
			p := point{home.x + distance*sin, home.y - distance*cos}
			if image.Pt(int(p.x), int(p.y)).In(l.grid) && !taken(p) {
				dx, dy := cos*m.size/16, sin*m.size/16
				c.polygon([]point{home, {p.x + dx, p.y + dy}, {p.x - dx, p.y - dy}}, textInk)
				m.centre = p
				break
			}
		}
	}
}

// colourCells stands in for marks that are too many to draw.
func (l *layout) colourCells(c canvas, cells []int) {
	var inks []ink
	inkOf := make([]ink, len(l.cells))
	for _, cell := range cells {
		inkOf[cell] = l.cells[cell].ink()
		if l.blocked[cell] {
			inkOf[cell] = blockedInk
		}
		if !slices.Contains(inks, inkOf[cell]) {
			inks = append(inks, inkOf[cell])
		}
	}
	for _, fill := range inks {
		c.boxes(l.runs(func(cell int) bool { return inkOf[cell] == fill }), fill)
	}
}

// ranks returns the rank of the mark on each cell that has one.
func (b *board) ranks() []uint8 {
	ranks := make([]uint8, len(b.cells))
	for cell, s := range b.cells {
		ranks[cell] = [roleCount]uint8{door: anyDoor, key: anyKey, exit: anyExit}[s.role]
		if b.blocked[cell] {
			ranks[cell] = doorMet
		}
	}
	for _, l := range b.legs {
		for cell := range b.walk(l) {
			if b.cells[cell].role == door {
				ranks[cell] = doorMet
			}
		}
		ranks[l.to] = waypoint
	}
	ranks[b.start] = waypoint
	return ranks
}
