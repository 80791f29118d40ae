package kept

import (
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A row has a number of moves for each key set, or one for each landmark.
type row = [wave.Waves]int32

// A wayTable has, for each landmark and key set, the fewest moves known that come
// up to the landmark with at least those keys. "At least" is what lets all key
// sets move as one: passing a landmark only shuffles its row.
type wayTable [wave.Waves]row

// before returns the keys with which to come up to a landmark, to have some once past it.
func (l *landmark) before(after grid.KeySet) grid.KeySet { return after&^l.gives | l.needs }

// relaxGo extends the ways of the first so many key sets past a landmark, and along
// its legs to some others. It returns those to which that is shorter. ways_amd64.s has its twin.
func relaxGo(t *wayTable, sets, from int, gives, needs grid.KeySet, to uint64, legs *row) (changed uint64) {
	var room row
	past := room[:sets]
	for held := range past {
		past[held] = t[from][(grid.KeySet(held)&^gives|needs)%wave.Waves]
	}
	for ; to != 0; to &= to - 1 {
		next := bits.TrailingZeros64(to) % wave.Waves
		ways, leg, shorter := t[next][:sets], legs[next], int32(0)
		for held, moves := range past {
			best := min(ways[held], moves+leg)
			ways[held], shorter = best, shorter|(best^ways[held])
		}
		if shorter != 0 {
			changed |= 1 << next
		}
	}
	return changed
}
