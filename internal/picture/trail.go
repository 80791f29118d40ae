package picture

import (
	"cmp"
	"image"
	"iter"
	"math/bits"

	"github.com/mazeq/mazeq/internal/play"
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
	from, to int
	move     byte
}

// replay yields the first state and then that after each move, with what the move
// did. It stops at the goal, or before a move that is not allowed.
func (b *board) replay(moves string) iter.Seq2[play.Event, play.State] {
	return func(yield func(play.Event, play.State) bool) {
		state, event := b.game.First(), play.Moved
		for i := 0; yield(event, state) && i < len(moves) && !b.game.Won(state); i++ {
			move, known := play.MoveOf(moves[i])
			if !known {
				return
			}
			event = b.game.Step(state, move)
			if !event.Allowed() {
				return
			}
		}
	}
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
	for event, state := range b.replay(moves) {
		made := len(t.stood)
		t.moves, t.stood = moves[:made], append(t.stood, int32(b.cellOf(state.At())))
		gains := event == play.TookKey || event == play.TookItem || event == play.Flipped
		turnsBack := only != 0 && made > 0 && made < len(moves) && headings[moves[made]] == headings[moves[made-1]].Mul(-1)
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
			if !yield(stride{int(t.stood[i]), int(t.stood[i+1]), t.moves[i]}) {
				return
			}
		}
	}
}

// entered returns the cell that a stride heads for. A jump lands on another.
func (b *board) entered(s stride) int {
	ahead := headings[s.move]
	return s.from + ahead.Y*b.width + ahead.X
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
