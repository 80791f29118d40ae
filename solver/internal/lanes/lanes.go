// Package lanes is the queue of a search in which moves have prices.
//
// Entries leave it by rising length, so those that come in at one price are
// sorted already. Each price therefore has a lane, first in and first out, and
// only the heads of the lanes are compared. With one price it is the queue of a
// breadth-first search.
package lanes

import (
	"unsafe"

	"github.com/mazeq/mazeq/internal/maze/play"
)

// A Length orders routes: by cost, and at the same cost by moves.
type Length struct {
	Cost  play.Cost
	Moves int64
}

// Less reports whether the length comes before another.
func (l *Length) Less(other *Length) bool {
	switch {
	case l.Cost.Roots != other.Cost.Roots:
		return l.Cost.Compare(other.Cost) < 0
	case l.Cost.Whole != other.Cost.Whole:
		return l.Cost.Whole < other.Cost.Whole
	}
	return l.Moves < other.Moves
}

// A Queue hands out entries by rising length.
type Queue[T any] struct {
	Now   Length // of the entry that left last
	Bytes int    // that the lanes have taken

	lanes []lane[T]  // by price
	heap  []*lane[T] // those that are not empty, by their heads
}

type lane[T any] struct {
	head       Length
	step       play.Cost
	ring       []entry[T] // of a power of two
	first, end uint
}

type entry[T any] struct {
	length Length
	value  T
}

// New returns an empty queue for the prices of a game.
func New[T any](game *play.Game) *Queue[T] {
	q := &Queue[T]{lanes: make([]lane[T], game.Prices())}
	for price := range q.lanes {
		q.lanes[price].step = game.Cost(play.Price(price))
	}
	return q
}

// After returns Now and one more move.
func (q *Queue[T]) After(price play.Price) Length {
	return Length{q.Now.Cost.Plus(q.lanes[price].step), q.Now.Moves + 1}
}

// Push adds an entry whose length is After a price.
func (q *Queue[T]) Push(price play.Price, value T) {
	l, length := &q.lanes[price], q.After(price)
	if l.end-l.first == uint(len(l.ring)) {
		q.grow(l)
	}
	l.ring[l.end&uint(len(l.ring)-1)] = entry[T]{length, value}
	if l.end++; l.end-l.first > 1 {
		return
	}
	l.head, q.heap = length, append(q.heap, l)
	for i := len(q.heap) - 1; i > 0 && l.head.Less(&q.heap[(i-1)/2].head); i = (i - 1) / 2 {
		q.heap[i], q.heap[(i-1)/2] = q.heap[(i-1)/2], l
	}
}

func (q *Queue[T]) grow(l *lane[T]) {
	ring := make([]entry[T], max(16, 2*len(l.ring)))
	for i := l.first; i < l.end; i++ {
		ring[i&uint(len(ring)-1)] = l.ring[i&uint(len(l.ring)-1)]
	}
	l.ring, q.Bytes = ring, q.Bytes+len(ring)*int(unsafe.Sizeof(ring[0]))
}

// IsEmpty reports whether there is nothing to pop.
func (q *Queue[T]) IsEmpty() bool { return len(q.heap) == 0 }

// Pop removes an entry of the least length, and makes that Now.
func (q *Queue[T]) Pop() T {
	l := q.heap[0]
	mask := uint(len(l.ring) - 1)
	value := l.ring[l.first&mask].value
	q.Now = l.head
	if l.first++; l.first < l.end {
		l.head = l.ring[l.first&mask].length
	} else {
		last := len(q.heap) - 1
		q.heap[0], q.heap = q.heap[last], q.heap[:last]
	}
	if len(q.heap) > 1 {
		q.sink()
	}
	return value
}

func (q *Queue[T]) sink() {
	heap := q.heap
	for i, child := 0, 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].head.Less(&heap[child].head) {
			child++
		}
		if !heap[child].head.Less(&heap[i].head) {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
