package draft

import "slices"

// An offer is an edit that the flood has come to.
type offer struct {
	Edit
	cost Cost
}

// offers is a queue whose costs never fall.
type offers struct {
	list []offer
	next int
}

func (q *offers) cost() Cost {
	if q.next == len(q.list) {
		return Never
	}
	return q.list[q.next].cost
}

// push doubles the list, since append's smaller steps would leave five times its size behind.
func (q *offers) push(e Edit, cost Cost) {
	if len(q.list) == cap(q.list) {
		q.list = slices.Grow(q.list, len(q.list)+64)
	}
	q.list = append(q.list, offer{e, cost})
}

func (q *offers) pop() offer {
	first := q.list[q.next]
	if q.next++; 2*q.next > len(q.list)+1024 {
		q.list, q.next = q.list[:copy(q.list, q.list[q.next:])], 0
	}
	return first
}
