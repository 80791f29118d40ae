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
	moves string
	stood []int32 // the cell before each move, and after the last
	ends  []int32 // the last cell that each move enters; a jump lands on another
	legs  []leg
}

// A leg is the part of a trail up to a key, an item, a switch or the end. Nothing
// is gained along it, so a shortest route seldom crosses itself within a leg.
type leg struct {
	first, end int // its moves are trail.moves[first:end]
	ink        ink
}

// A stride is one move of a trail.
type stride struct {
	from, entered, to int
	move              byte
}

// newTrail plays as many of some moves as it can. With no ink given, each leg
// takes that of where it ends. With one, a leg also ends where the trail turns
// back, so that the way back gets a lane of its own.
func (b *board) newTrail(moves string, only ink) (t trail) {
	first := 0
	endLeg := func(end int) {
		if end > first {
			t.legs = append(t.legs, leg{first, end, cmp.Or(only, b.at(int(t.stood[end])).ink)})
		}
		first = end
	}
	state := b.game.First()
	t.stood = []int32{int32(b.cellOf(state.At()))}
	for next := range b.game.Trace(state, moves) {
		if !next.Event.Allowed() {
			break
		}
		made := len(t.stood)
		t.moves, t.ends, t.stood = moves[:made], append(t.ends, int32(b.cellOf(next.To))), append(t.stood, int32(b.cellOf(state.At())))
		gains := next.Event.Took() || next.Event == play.Flipped
		turnsBack := only != 0 && made < len(moves) && headings[moves[made]] == headings[moves[made-1]].Mul(-1)
		if (gains || turnsBack) && len(t.legs) < maxLegs-1 {
			endLeg(made)
		}
	}
	endLeg(len(t.moves))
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
			if !yield(stride{int(t.stood[i]), int(t.ends[i]), int(t.stood[i+1]), t.moves[i]}) {
				return
			}
		}
	}
}

// headings has the direction on paper of each move.
var headings = [256]image.Point{'U': {0, -1}, 'D': {0, 1}, 'L': {-1, 0}, 'R': {1, 0}}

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
