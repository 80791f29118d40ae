package kept

import (
	"math/bits"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// An arrival is a key that one wave hands to another: the time in its high
// half, so that arrivals sort by it, and the cell in its low half.
type arrival int64

func (a arrival) time() int     { return int(a >> 32) }
func (a arrival) at() wave.Cell { return wave.Cell(a) }

// arrivals has those that wait for the wave of each key set.
type arrivals struct {
	lists   [wave.Waves][]arrival
	awaited uint64 // a bit for each list that has any
}

func (a *arrivals) add(to grid.KeySet, at wave.Cell, time int) {
	if a.awaited>>to&1 == 0 {
		a.awaited |= 1 << to
		a.lists[to] = a.lists[to][:0]
	}
	a.lists[to] = append(a.lists[to], arrival(time)<<32|arrival(at))
}

// take returns the arrivals of a key set, earliest first, and forgets them.
func (a *arrivals) take(held grid.KeySet) []arrival {
	if a.awaited>>held&1 == 0 {
		return nil
	}
	a.awaited &^= 1 << held
	slices.Sort(a.lists[held])
	return a.lists[held]
}

// dropLate drops the arrivals that cannot beat the best route.
func (a *arrivals) dropLate(f *forecast, best int) {
	for sets := a.awaited; sets != 0; sets &= sets - 1 {
		held := grid.KeySet(bits.TrailingZeros64(sets))
		a.lists[held], _ = f.inTime(held, a.lists[held], best)
		if len(a.lists[held]) == 0 {
			a.awaited &^= 1 << held
		}
	}
}
