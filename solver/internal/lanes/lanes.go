// Package lanes is the queue of a search in which moves have prices.
//
// Entries leave it by rising length, so those that come in at one price are
// sorted already. Each price therefore has a lane, first in and first out, and
// only the heads of the lanes are compared. With one price it is the queue of a
// breadth-first search.
package lanes

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/mazeq/mazeq/internal/maze/play"
)

// A Length orders routes: by cost, and at the same cost by moves. It is one
// number of 128 bits, with the moves in the low 32.
type Length struct{ high, low uint64 }

// What 1 and √2 count for. No fraction with a smaller denominator lies between
// their ratio and √2, so costs of up to 2⁴⁶ compare exactly.
const whole, root = 124145519261542, 175568277047523

func lengthOf(c play.Cost) Length {
	high, low := bits.Mul64(uint64(c.Whole), whole)
	rootHigh, rootLow := bits.Mul64(uint64(c.Roots), root)
	cost := Length{high, low}.plus(Length{rootHigh, rootLow})
	return Length{cost.high<<32 | cost.low>>32, cost.low<<32 | 1}
}

func (l Length) plus(other Length) Length {
	low, carry := bits.Add64(l.low, other.low, 0)
	high, _ := bits.Add64(l.high, other.high, carry)
	return Length{high, low}
}

// before is Less as 1 or 0, for code that must not branch.
func (l Length) before(other Length) uint64 {
	_, borrow := bits.Sub64(l.low, other.low, 0)
	_, borrow = bits.Sub64(l.high, other.high, borrow)
	return borrow
}

// Less reports whether the length comes before another.
func (l Length) Less(other Length) bool { return l.before(other) != 0 }

// A Queue hands out entries by rising length. It must first be Reset.
type Queue[T any] struct {
	Now   Length // of the entry that left last
	Bytes int    // that the lanes have grown by since then

	lanes []lane[T] // by price
	heap  []head    // of the lanes that are not empty
}

type lane[T any] struct {
	step       Length
	ring       []entry[T] // of a power of two
	first, end uint
}

type head struct {
	length Length
	price  play.Price
}

type entry[T any] struct {
	length Length
	value  T
}

// Reset empties the queue, for the prices of a game. It keeps the memory of its lanes.
func (q *Queue[T]) Reset(game *play.Game) {
	*q = Queue[T]{lanes: slices.Grow(q.lanes[:0], game.Prices())[:game.Prices()], heap: q.heap[:0]}
	for price := range q.lanes {
		q.lanes[price] = lane[T]{step: lengthOf(game.Cost(play.Price(price))), ring: q.lanes[price].ring}
	}
}

// After returns Now and one more move.
func (q *Queue[T]) After(price play.Price) Length { return q.Now.plus(q.lanes[price].step) }

// Push adds an entry whose length is After a price.
func (q *Queue[T]) Push(price play.Price, value T) {
	l := &q.lanes[price]
	if l.end-l.first == uint(len(l.ring)) {
		q.grow(l)
	}
	e := &l.ring[l.end&uint(len(l.ring)-1)]
	e.length, e.value = q.Now.plus(l.step), value
	if l.end++; l.end-l.first == 1 {
		q.heap = append(q.heap, head{})
		rise(q.heap, len(q.heap)-1, head{e.length, price})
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
	top := &q.heap[0]
	l := &q.lanes[top.price]
	mask := uint(len(l.ring) - 1)
	value := l.ring[l.first&mask].value
	q.Now = top.length
	if l.first++; l.first < l.end {
		top.length = l.ring[l.first&mask].length
	} else {
		*top, q.heap = q.heap[len(q.heap)-1], q.heap[:len(q.heap)-1]
	}
	if len(q.heap) > 1 && top.length != q.Now {
		sink(q.heap)
	}
	return value
}

// sink takes the hole all the way down and lets the top rise from there, which spares most branches.
func sink(heap []head) {
	top, hole := heap[0], 0
	for child := 1; child < len(heap); hole, child = child, 2*child+1 {
		child += int(heap[min(child+1, len(heap)-1)].length.before(heap[child].length))
		heap[hole] = heap[child]
	}
	rise(heap, hole, top)
}

func rise(heap []head, hole int, h head) {
	for ; hole > 0 && h.length.Less(heap[(hole-1)/2].length); hole = (hole - 1) / 2 {
		heap[hole] = heap[(hole-1)/2]
	}
	heap[hole] = h
}
