package picture

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// A leg is the part of a route from the start or a new key to the next new key
// or the goal. The key set is constant along it, so a shortest route crosses
// itself only between legs, never within one.
type leg struct {
	from, to int
	moves    string
}

func (b *board) splitRoute() error {
	var held keySet
	route := b.Result.Route
	from, at, first := b.start, b.start, 0
	for i := range len(route) {
		next, ok := b.step(at, route[i])
		if !ok {
			p := b.place(at)
			return fmt.Errorf("the route does not fit the maze: move %d, %q from row %d, column %d, leads nowhere",
				i+1, route[i], p.Y+1, p.X+1)
		}
		at = next
		s := b.cells[at]
		if s.role == key && held&(1<<s.kind) == 0 || i == len(route)-1 {
			held |= 1 << s.kind
			b.legs = append(b.legs, leg{from, at, route[first : i+1]})
			from, first = at, i+1
		}
	}
	return nil
}

// walk yields each cell that a leg leaves, with the move that leaves it.
func (b *board) walk(l leg) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		at := l.from
		for i := 0; i < len(l.moves) && yield(at, l.moves[i]); i++ {
			at, _ = b.step(at, l.moves[i])
		}
	}
}

// lanes gives each leg the first lane that is free in all its cells. Legs that
// never meet share a lane, which keeps lanes few and so wide.
func (b *board) lanes() (lanes []int, count int) {
	taken := make([]uint32, len(b.cells)) // a bit per lane; there are at most 27 legs
	for _, l := range b.legs {
		var busy uint32
		for cell := range b.walk(l) {
			busy |= taken[cell]
		}
		lane := bits.TrailingZeros32(^busy)
		for cell := range b.walk(l) {
			taken[cell] |= 1 << lane
		}
		lanes, count = append(lanes, lane), max(count, lane+1)
	}
	return lanes, count
}

// straights yields each run of equal moves in a leg, with its length.
func (l leg) straights() iter.Seq2[byte, int] {
	return func(yield func(byte, int) bool) {
		for moves := l.moves; moves != ""; {
			rest := strings.TrimLeft(moves, moves[:1])
			if !yield(moves[0], len(moves)-len(rest)) {
				return
			}
			moves = rest
		}
	}
}
