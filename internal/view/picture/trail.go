package picture

import (
	"cmp"
	"image"
	"iter"
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/play"
)

const (
	maxMoves = 1 << 25 // a route can cross the whole maze once for each key
	maxLegs  = 1000    // the last takes all the moves that are left

	// maxLineMoves is the longest trail that is drawn as a line. A longer one would
	// be a blot of many megabytes, so it colours its cells instead.
	maxLineMoves = 100_000
)

// A trail is some moves as they were played.
type trail struct {
	moves  []play.Move
	stood  []int32 // the cell before each move, and after the last
	ends   []int32 // the last cell that each move enters; a jump lands on another
	legs   []leg
	pushes []push
	width  int // of the board
}

// A leg is the part of a trail up to a key, an item, a switch, the end of a push or the
// end. Nothing is gained along it, so a shortest route seldom crosses itself within a leg.
type leg struct {
	first, end int // its moves are trail.moves[first:end]
	ink        ink
}

// A stride goes from one cell to the next. A slide is many, and a move over an edge two.
type stride struct {
	from, entered, to int
	move              play.Move
	index             int // of the move in its trail
}

// newTrail plays as many of some moves as it can. With no ink given, each leg
// takes that of where it ends. With one, a leg also ends where the trail turns
// back, so that the way back gets a lane of its own.
func (b *board) newTrail(route string, only ink) trail {
	state := b.game.First()
	t := trail{stood: []int32{int32(b.cellOf(state.At()))}, width: b.width}
	var last play.Successor
	first := 0
	endLeg := func() {
		end := len(t.moves)
		colour := b.at(int(t.stood[end])).ink
		if last.Event == play.Pushed {
			colour = kindInks[len(t.legs)%len(kindInks)]
		}
		if end > first {
			t.legs = append(t.legs, leg{first, end, cmp.Or(only, colour)})
		}
		first = end
	}
	boxes := map[int]int{}
	for next := range b.game.Trace(state, route) {
		if !next.Event.Allowed() {
			break
		}
		gained := last.Event.Took() || last.Event == play.Flipped || last.Event == play.Pushed && (next.Event != play.Pushed || next.Move != last.Move)
		if (gained || only != 0 && next.Move == last.Move.Opposite()) && len(t.legs) < maxLegs-1 {
			endLeg()
		}
		if last = next; next.Event == play.Pushed {
			t.notePush(next.Move, boxes)
		}
		t.moves, t.ends, t.stood = append(t.moves, next.Move), append(t.ends, int32(b.cellOf(next.To))), append(t.stood, int32(b.cellOf(state.At())))
	}
	endLeg()
	return t
}

func (t *trail) from(l leg) int { return int(t.stood[l.first]) }
func (t *trail) to(l leg) int   { return int(t.stood[l.end]) }

func (t *trail) isLine() bool { return len(t.moves) <= maxLineMoves }

// whole returns all of the trail as one leg, in the ink of the first.
func (t *trail) whole() leg {
	if len(t.legs) == 0 {
		return leg{}
	}
	return leg{0, len(t.moves), t.legs[0].ink}
}

func (t *trail) walk(l leg) iter.Seq[stride] {
	return func(yield func(stride) bool) {
		for i := l.first; i < l.end; i++ {
			offset, end := t.offset(t.moves[i]), int(t.ends[i])
			for from := int(t.stood[i]); from != end; from += offset {
				s := stride{from, from + offset, from + offset, t.moves[i], i}
				if s.entered == end {
					s.to = int(t.stood[i+1])
				}
				if !yield(s) {
					return
				}
			}
		}
	}
}

// starts reports whether a stride is the first of its move.
func (t *trail) starts(s stride) bool { return s.from == int(t.stood[s.index]) }

// offset returns how far on in the cells a stride goes.
func (t *trail) offset(move play.Move) int {
	by := heading(move)
	return by.Y*t.width + by.X
}

// heading returns the direction of a move on paper.
func heading(move play.Move) image.Point {
	rows, columns := move.Heading()
	return image.Pt(columns, rows)
}

// lanes gives each leg the first lane that is free in all its cells, of at most
// 32. Legs that never meet share a lane, which keeps lanes few and so wide.
func (b *board) lanes(most int) (lanes []int, count int) {
	taken := make([]uint32, len(b.cells)) // a bit per lane
	for i, l := range b.trail.legs {
		var busy uint32
		for s := range b.trail.walk(l) {
			busy |= taken[s.from]
		}
		lane := bits.TrailingZeros32(^busy)
		if lane >= most {
			lane = i % most
		}
		for s := range b.trail.walk(l) {
			taken[s.from] |= 1 << lane
		}
		lanes, count = append(lanes, lane), max(count, lane+1)
	}
	return lanes, count
}
