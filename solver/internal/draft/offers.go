package draft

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

func (q *offers) pop() offer {
	first := q.list[q.next]
	if q.next++; 2*q.next > len(q.list)+1024 {
		q.list, q.next = q.list[:copy(q.list, q.list[q.next:])], 0
	}
	return first
}
