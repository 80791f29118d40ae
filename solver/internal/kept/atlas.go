package kept

import (
	"math/bits"

	"github.com/mazeq/mazeq/solver/internal/wave"
)

// maxAtlasLandmarks lets a word have a bit for each landmark, and each have a wave of its own.
const maxAtlasLandmarks = wave.SpareWave

// An atlas has the legs among a few landmarks. A leg is as long one way as the other,
// so each is found once, and a survey ends when it has found all that it still could.
type atlas struct {
	*graph
	legs     [maxAtlasLandmarks]row
	joined   [maxAtlasLandmarks]uint64 // by landmark, where its legs lead; none leads to the start
	complete uint64                    // the landmarks that have no other legs
	exits    uint64                    // those that win
	spots    [maxAtlasLandmarks]wave.Spot

	found [maxAtlasLandmarks]uint64            // of joined, those that its own wave came to,
	last  [maxAtlasLandmarks][wave.Waves]uint8 // and in which direction
}

func (a *atlas) reset(g *graph) {
	a.graph, a.complete, a.exits = g, 0, 0
	for i := range g.landmarks {
		a.joined[i], a.found[i], a.spots[i] = 0, 0, g.board.Spot(g.landmarks[i].at)
		if g.landmarks[i].wins {
			a.exits |= 1 << i
		}
	}
}

func (a *atlas) everyLandmark() uint64 { return 1<<len(a.landmarks) - 1 }

func (a *atlas) join(from, to int, moves int32) {
	a.legs[from][to], a.legs[to][from] = moves, moves
	a.joined[from] |= 1 << to &^ 1
	a.joined[to] |= 1 << from &^ 1
}

// survey finds the legs of a landmark that leave a route of under some moves. toExit
// bounds those that remain at each landmark.
func (a *atlas) survey(from int, under int32, toExit *row) {
	unknown := a.mayJoin(from) &^ (a.joined[from] | a.complete | 1<<from | 1)
	wanted := unknown
	for each := unknown; each != 0 && under < farAway/2; each &= each - 1 { // else there is no route to beat
		if to := bits.TrailingZeros64(each); a.apart(from, to, toExit)+toExit[to] >= under {
			wanted &^= 1 << to
		}
	}
	if died := wanted != 0 && a.runWave(from, unknown, wanted, under, toExit); died || unknown&^a.joined[from] == 0 {
		a.complete |= 1 << from
	}
}

// runWave stops once it can come to none of the wanted landmarks in time, and
// reports whether it had died out by then. Any but the unknown are walls to it.
func (a *atlas) runWave(from int, unknown, wanted uint64, under int32, toExit *row) (died bool) {
	b, source := a.board, a.landmarks[from].at
	v := b.StartWave(from, a.plain, a.cells, b.Color(source))
	for each := unknown; each != 0; each &= each - 1 {
		v.Admit(a.landmarks[bits.TrailingZeros64(each)].at)
	}
	v.Enter(source, 0)
	for time, alive := 0, true; alive; v.Halt() {
		end := int32(0)
		for each := wanted &^ a.found[from]; each != 0; each &= each - 1 {
			end = max(end, under-toExit[bits.TrailingZeros64(each)%wave.Waves])
		}
		if time+1 >= int(end) {
			return false
		}
		time, alive = v.Advance(time, int(end)-1)
		for at := range v.Hits {
			to := int(a.index(at))
			a.join(from, to, int32(time))
			a.found[from] |= 1 << to
			if a.asked == ItsMoves {
				a.last[from][to] = a.lastMove(v, at, source)
			}
			if l := &a.landmarks[to]; l.wins && l.needs == 0 {
				under = int32(time)
			}
		}
	}
	return true
}

// apart is a lower bound on a leg.
func (a *atlas) apart(from, to int, toExit *row) int32 {
	return max(int32(a.spots[from].Distance(a.spots[to])), toExit[from]-toExit[to], toExit[to]-toExit[from])
}

// mayJoin returns the landmarks to which one may have legs. Over ground that the wave
// of a complete landmark has crossed, those are only the ones that that has legs to.
func (a *atlas) mayJoin(from int) (landmarks uint64) {
	b, earlier := a.board, a.complete&(a.joined[from]|1)
	if earlier == 0 {
		return a.everyLandmark()
	}
	for direction := range wave.Directions {
		beside := a.spots[from].Before(direction)
		if !b.Contains(beside) {
			continue
		}
		switch at := b.Cell(beside); {
		case a.cells.Has(at):
			landmarks |= 1 << a.index(at)
		case a.plain.Has(at):
			landmarks |= a.around(at, earlier)
		}
	}
	return landmarks
}

func (a *atlas) around(ground wave.Cell, complete uint64) uint64 {
	for ; complete != 0; complete &= complete - 1 {
		if i := bits.TrailingZeros64(complete); a.found[i] != 0 && !a.board.Wave(i).CanEnter(ground) {
			return a.joined[i]
		}
	}
	return a.everyLandmark()
}

// traceLeg fills route with the moves of a leg, from the wave that found it.
func (a *atlas) traceLeg(from, to int, route []byte) {
	if a.found[from]>>to&1 == 0 {
		a.traceLeg(to, from, route)
		turnBack(route)
		return
	}
	a.retraceWave(a.board.Wave(from), int32(from), int32(to), a.last[from][to], route)
}
