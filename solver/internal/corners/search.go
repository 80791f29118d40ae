package corners

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// What a straight and a diagonal move count for. No fraction with a smaller
// denominator lies between their ratio and √2, so sums of up to 2²⁶ moves compare exactly.
const straight, diagonal = 93222358, 131836323

// search has what the searches of a Chart use in turn.
type search struct {
	round uint32
	exit  point
	least int64   // the estimate of the corner that was taken last
	ties  []int32 // those that have the same, and so need no heap
	heap  []turn
	seen  []sight
}

type turn struct {
	estimate int64
	corner   int32
}

// distance is that on an open map.
func distance(a, b point) int64 {
	rows, columns := max(a.row-b.row, b.row-a.row), max(a.column-b.column, b.column-a.column)
	return int64(max(rows, columns))*straight + int64(min(rows, columns))*(diagonal-straight)
}

// Shortest returns a route of the least cost between two open cells, if there is one.
func (c *Chart) Shortest(start, exit grid.Cell, b budget.Budget) (route Route, winnable bool, err error) {
	from := c.point(start)
	c.round, c.exit, c.least, c.ties, c.heap = c.round+1, c.point(exit), -1, c.ties[:0], c.heap[:0]
	if c.isStraightWay(from, c.exit) {
		return spell([]point{c.exit, from}, false), true, b.Check()
	}
	c.seen = c.look(c.seen[:0], exit)
	for _, s := range c.seen {
		c.corners[s.corner()].seesExit = c.round
	}
	c.seen = c.look(c.seen[:0], start)
	c.offer(c.seen, 0xff, 0, from, 0)

	for taken := 0; len(c.ties)+len(c.heap) > 0; {
		n := c.next()
		switch here := &c.corners[n]; {
		case here.done:
			continue
		case here.seesExit == c.round: // so its estimate is what the route costs
			return c.routeVia(from, n), true, nil
		case taken%1024 == 0:
			b.Spent = int64(c.bytes())
			if err := b.Check(); err != nil {
				return Route{}, false, err
			}
		}
		sights := c.sightsOf(n)
		here := &c.corners[n] // which that may have moved
		here.done, taken = true, taken+1
		c.offer(sights, c.onward(c.cell(here.point), here.arrivedBy), n, here.point, here.paid)
	}
	return Route{}, false, nil
}

// offer queues each corner that the allowed moves lead to, and for which the way through a parent is the best so far.
func (c *Chart) offer(sights []sight, allowed uint8, parent int32, from point, paid int64) {
	for _, s := range sights {
		if uint8(s)&^allowed != 0 {
			continue
		}
		n := s.corner()
		to := &c.corners[n]
		paid := paid + distance(from, to.point)
		if to.round == c.round && to.paid <= paid {
			continue
		}
		to.round, to.parent, to.paid, to.arrivedBy, to.done = c.round, parent, paid, uint8(s), false
		t := turn{paid + distance(to.point, c.exit), n}
		if t.estimate == c.least {
			c.ties = append(c.ties, n)
			continue
		}
		c.heap = append(c.heap, t)
		c.rise(len(c.heap)-1, t)
	}
}

func (s *search) rise(i int, t turn) {
	for ; i > 0 && t.estimate < s.heap[(i-1)/2].estimate; i = (i - 1) / 2 {
		s.heap[i] = s.heap[(i-1)/2]
	}
	s.heap[i] = t
}

// next takes a corner of the least estimate. The hole that it leaves sinks all
// the way, which takes no branch that is hard to foresee.
func (s *search) next() (n int32) {
	if last := len(s.ties) - 1; last >= 0 {
		n, s.ties = s.ties[last], s.ties[:last]
		return n
	}
	heap, last, hole := s.heap, len(s.heap)-1, 0
	s.least, n = heap[0].estimate, heap[0].corner
	for child := 1; child < last; hole, child = child, 2*child+1 {
		child += int(uint64(heap[child+1].estimate-heap[child].estimate) >> 63)
		heap[hole] = heap[child]
	}
	s.rise(hole, heap[last])
	s.heap = heap[:last]
	return n
}
