package canvas

import (
	"cmp"
	"math"
	"slices"
)

// A Polygon is the corners of a closed outline.
//
// It is cut along the centres of each row, and of each column. A centre is
// inside if both cuts say so. A chord that holds no centre crosses a thin part if
// the outline turns about on either side of it, and else only a tip or a cap.
// The outline is cut again after a nudge, which leaves no centre on it.
type Polygon []Point

func (p Polygon) bounds() Box          { return boxAround(p...) }
func (p Polygon) mayGraze() bool       { return slices.ContainsFunc(p, Point.isInLineWithCentres) }
func (p Polygon) moved(by Point) Shape { return Polygon(Line(p).moved(by).(Line)) }

// What the cuts find in a cell.
const (
	inRow uint8 = 1 << iota
	inColumn
	inNudged // its centre is inside the nudged outline
	thin

	inside = inRow | inColumn
)

func (p Polygon) draw(r *raster) {
	b := p.bounds()
	left, right := r.columns(cellsAlong(b.Left, b.Right))
	top, bottom := r.rows(cellsAlong(b.Top, b.Bottom))
	if left >= right || top >= bottom || !r.afford(4*(right-left)*(bottom-top)) {
		return
	}
	stride := right - left + 2 // with a border
	found := make([]uint8, stride*(bottom-top+2))
	cutBoth := func(p Polygon, byRow, byColumn uint8) {
		turned := make(Polygon, len(p))
		for i, corner := range p {
			turned[i] = Point{corner.Y, corner.X}
		}
		note := func(x, y int, what uint8) { found[(y-top+1)*stride+x-left+1] |= what }
		p.cut(r, [2]int{top, bottom}, [2]int{left, right}, byRow, note)
		turned.cut(r, [2]int{left, right}, [2]int{top, bottom}, byColumn, func(y, x int, what uint8) { note(x, y, what) })
	}
	cutBoth(p, inRow, inColumn)
	cutBoth(p.moved(nudges[0]).(Polygon), inNudged, 0)

	// A centre on the outline is outside, unless it is part of something thin.
	beside := func(i int, what uint8) bool {
		return found[i-1]&what == what || found[i+1]&what == what || found[i-stride]&what == what || found[i+stride]&what == what
	}
	for i, what := range found {
		if what&inNudged != 0 && what&inside != inside && !beside(i, inside) {
			found[i] |= thin
		}
	}
	drawn := false
	for i, what := range found {
		if what&inside == inside || what&thin != 0 || what&inNudged != 0 && beside(i, thin) {
			r.visit(left+i%stride-1, top+i/stride-1)
			drawn = true
		}
	}
	if !drawn && b.Left >= float64(left) && b.Right <= float64(right) && b.Top >= float64(top) && b.Bottom <= float64(bottom) {
		r.stretch(b.centre(), b.centre()) // it lies between the centres
	}
}

// A crossing is where an edge meets the centres of a row.
type crossing struct {
	row    int
	x      float64
	turned float64 // how far the outline has turned by then, to either side
}

// leastTurn is that of the outline around a thin part: about, or nearly so.
const leastTurn = math.Pi * 8 / 9

// cut notes the cells on the chords of some rows, within some columns.
func (p Polygon) cut(r *raster, rows, columns [2]int, ifInside uint8, note func(x, y int, what uint8)) {
	const crossingCost = 64 // strokes, for its memory
	var crossings []crossing
	var turned float64
	p = slices.Compact(slices.Clone(p))
	for i, a := range p {
		b, c := p[(i+1)%len(p)], p[(i+2)%len(p)]
		// An edge has the row at its top end and not that at its bottom, so that crossings pair up.
		first := max(int(math.Ceil(min(a.Y, b.Y)-0.5-slack)), rows[0])
		end := min(int(math.Ceil(max(a.Y, b.Y)-0.5-slack)), rows[1])
		if !r.afford(crossingCost * (end - first)) {
			return
		}
		for y := first; y < end; y++ {
			along := min(max((float64(y)+0.5-a.Y)/(b.Y-a.Y), 0), 1)
			crossings = append(crossings, crossing{y, a.X + along*(b.X-a.X), turned})
		}
		edge, next := b.Plus(a, -1), c.Plus(b, -1)
		turned += math.Abs(math.Atan2(edge.cross(next), edge.X*next.X+edge.Y*next.Y))
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Or(a.row-b.row, cmp.Compare(a.x, b.x)) })
	for chord := range slices.Chunk(crossings, 2) {
		from, to, what := chord[0], chord[1], ifInside
		first, end := centresWithin(from.x, to.x)
		if oneSide := math.Abs(from.turned - to.turned); first >= end && min(oneSide, turned-oneSide) > leastTurn {
			first, end = cellsAlong((from.x+to.x)/2, (from.x+to.x)/2)
			what = thin
		}
		for x := max(first, columns[0]); x < min(end, columns[1]); x++ {
			note(x, from.row, what)
		}
	}
}
