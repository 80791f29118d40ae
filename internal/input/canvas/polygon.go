package canvas

import (
	"cmp"
	"math"
	"slices"
)

// A Polygon is the corners of a closed outline.
//
// It is cut along the centres of each row, and of each column. A centre is
// inside if both cuts say so. A chord that holds no centre is a thin part if its
// two edges face each other, and else only a tip or a cap.
type Polygon []Point

func (p Polygon) bounds() Box { return boxAround(p...) }

func (p Polygon) draw(r *raster) {
	b := p.bounds()
	left, right := r.columns(cellsAlong(b.Left, b.Right))
	top, bottom := r.rows(cellsAlong(b.Top, b.Bottom))
	if left >= right || top >= bottom || !r.afford((right-left)*(bottom-top)) {
		return
	}
	const inside = 2
	votes := make([]uint8, (right-left)*(bottom-top))
	vote := func(x, y int, isThin bool) {
		if v := &votes[(y-top)*(right-left)+x-left]; isThin {
			*v = inside
		} else {
			*v = min(*v+1, inside)
		}
	}
	turned := make(Polygon, len(p))
	for i, corner := range p {
		turned[i] = Point{corner.Y, corner.X}
	}
	p.cut(r, [2]int{top, bottom}, [2]int{left, right}, vote)
	turned.cut(r, [2]int{left, right}, [2]int{top, bottom}, func(y, x int, isThin bool) { vote(x, y, isThin) })

	for i, v := range votes {
		if v == inside {
			r.visit(left+i%(right-left), top+i/(right-left))
		}
	}
	if !slices.Contains(votes, inside) && b.Left >= float64(left) && b.Right <= float64(right) && b.Top >= float64(top) && b.Bottom <= float64(bottom) {
		r.stretch(b.centre(), b.centre()) // it lies between the centres
	}
}

// A crossing is where an edge meets the centres of a row.
type crossing struct {
	row        int
	x, heading float64
}

// cut votes for the cells on the chords of some rows, within some columns.
func (p Polygon) cut(r *raster, rows, columns [2]int, vote func(x, y int, isThin bool)) {
	const crossingCost = 64 // strokes, for its memory
	var crossings []crossing
	for i, a := range p {
		b := p[(i+1)%len(p)]
		// An edge has the row at its top end and not that at its bottom, so that crossings pair up.
		first := max(int(math.Ceil(min(a.Y, b.Y)-0.5-slack)), rows[0])
		end := min(int(math.Ceil(max(a.Y, b.Y)-0.5-slack)), rows[1])
		if !r.afford(crossingCost * (end - first)) {
			return
		}
		for y := first; y < end; y++ {
			along := min(max((float64(y)+0.5-a.Y)/(b.Y-a.Y), 0), 1)
			crossings = append(crossings, crossing{y, a.X + along*(b.X-a.X), math.Atan2(b.Y-a.Y, b.X-a.X)})
		}
	}
	slices.SortFunc(crossings, func(a, b crossing) int { return cmp.Or(a.row-b.row, cmp.Compare(a.x, b.x)) })
	for chord := range slices.Chunk(crossings, 2) {
		from, to := chord[0], chord[1]
		first, end := centresWithin(from.x, to.x)
		isThin := first >= end && math.Cos(from.heading-to.heading) < -math.Cos(widestWedge)
		if isThin {
			first, end = cellsAlong((from.x+to.x)/2, (from.x+to.x)/2)
		}
		for x := max(first, columns[0]); x < min(end, columns[1]); x++ {
			vote(x, from.row, isThin)
		}
	}
}

// widestWedge is the angle up to which two edges face each other.
const widestWedge = math.Pi / 9
