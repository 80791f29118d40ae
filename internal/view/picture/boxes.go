package picture

import (
	"image"
	"slices"
	"sort"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A push is a move that takes a box one cell on. A box is known by its first cell.
type push struct{ index, box, from, to int32 }

// notePush comes before the move is added. moved has the boxes that have left their first cell, by where they are.
func (t *trail) notePush(move play.Move, moved map[int]int) {
	from := int(t.stood[len(t.moves)]) + t.offset(move)
	to := from + t.offset(move)
	box, hasMoved := moved[from]
	if !hasMoved {
		box = from
	}
	delete(moved, from)
	moved[to] = box
	t.pushes = append(t.pushes, push{int32(len(t.moves)), int32(box), int32(from), int32(to)})
}

// pushesOf returns those among the moves of a leg.
func (t *trail) pushesOf(l leg) []push {
	before := func(move int) int {
		return sort.Search(len(t.pushes), func(i int) bool { return int(t.pushes[i].index) >= move })
	}
	return t.pushes[before(l.first):before(l.end)]
}

// shifted returns the symbols of the cells that the first moves of a trail with pushes have
// changed, as if the level started there.
func (b *board) shifted(moves int) map[int]*symbol {
	cells := map[int]*symbol{}
	put := func(cell int32, role grid.Role, label rune) {
		s := &symbol{tile: role.Tile(0), char: b.at(int(cell)).char, label: label}
		if dress(s, b.legend); role == grid.Floor && s.surface == 0 {
			s.look = nil
		}
		for _, char := range slices.Backward(b.legend.Symbols(role)) {
			if role != grid.Floor && b.legend.Surface(char) == s.surface && b.labels(char) {
				s.label = char
			}
		}
		cells[int(cell)] = s
	}
	pushes, start := b.trail.pushesOf(leg{end: moves}), b.trail.stood[0]
	if len(pushes) == 0 {
		return nil
	}
	put(start, grid.Floor, b.at(int(start)).label)
	for _, p := range pushes {
		put(p.from, grid.Floor, b.at(int(p.from)).label)
		put(p.to, grid.Box, b.at(int(p.box)).label)
	}
	if at := b.trail.stood[moves]; b.game.TakesBox(b.gameCell(int(at))) { // and so hides no other mark
		put(at, grid.Start, b.at(int(start)).label)
	}
	return cells
}

// drawPushes shows the way that each box is pushed as a pale band, and where it is left as an outline.
func (d *drawing) drawPushes(c canvas) {
	if len(d.trail.pushes) > d.maxMarks {
		return
	}
	last := map[int32]push{}
	for _, l := range d.trail.legs {
		for _, p := range d.trail.pushesOf(l) {
			c.line([]image.Point{d.centre(int(p.from)), d.centre(int(p.to))}, max(1, d.cell/2), trackInk)
			last[p.box] = p
		}
	}
	for _, p := range d.trail.pushes {
		if last[p.box] == p {
			drawLeftBox(c, d.middle(int(p.to)), float64(d.cell))
		}
	}
}

func drawLeftBox(c canvas, centre point, size float64) {
	m := mark{centre: centre, size: size}
	c.polygon(m.scaled(crate, 1), boxInk)
	c.polygon(m.scaled(crate, .8), trackInk)
}

var crate = rectangle(-.31, -.31, .31, .31)

// drawBox has no label, as that would say whether it is on a target wherever it is pushed.
func (m mark) drawBox(c canvas) {
	m.fill(c, crate, m.ink)
	for _, by := range []point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} { // what the braces leave of its face
		along := point{by.y, by.x}
		edge := point{}.plus(by, .23)
		c.polygon(m.scaled([]point{point{}.plus(by, .06), edge.plus(along, .17), edge.plus(along, -.17)}, 1), crateInk)
	}
}
