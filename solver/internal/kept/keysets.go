package kept

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// With more keys than maxUnwindowedKeys, a whole wave would hand over too many
// at once, so waves take turns of window steps. A longer window means fewer
// turns, and more steps wasted past the goal.
const maxUnwindowedKeys, window = 1024, 24

// An arrival is a key that one wave hands to another: the time in its high
// half, so that arrivals sort by it, and the cell in its low half.
type arrival int64

func (a arrival) time() int     { return int(a >> 32) }
func (a arrival) at() wave.Cell { return wave.Cell(a) }

// A keySetSearch is the engine for up to six kinds of key, however many cells
// they have: one
// breadth-first search over the 64·N·M states of the visited buffer.
//
// Each key set has a wave of its own, started when the set is first held. A
// wave that enters a new key hands that cell to the wave of the larger set, so
// the waves take turns from the smallest set up. A wave also carries on past
// the key, as if it had left it lying: that finds nothing shorter, and lets
// retrace rely on every visited cell having spread. The cost is at most 64
// waves, however many keys and doors the maze has. It is far less where a scout
// finds a good route, and the forecast shows that few waves can beat it.
type keySetSearch struct {
	board    *board.Board
	p        *puzzle
	forecast forecast
	arrivals [wave.Waves][]arrival
	running  uint64 // a bit for each wave that has started,
	alive    uint64 // for each that has a front,
	awaited  uint64 // and for each that has arrivals
	marks    keyMarks
	route    []byte

	goal struct { // the earliest found so far, or only a time to beat
		held grid.KeySet
		at   wave.Cell
		time int
	}
}

func (k *keySetSearch) search(p *puzzle) ([]byte, error) {
	b := p.board
	k.board, k.p, k.marks = b, p, keyMarks{cells: b.Clone(p.marks)}
	k.running, k.alive, k.awaited, k.goal.time = 0, 0, 0, math.MaxInt
	k.forecast.prepare(p)

	turn := math.MaxInt32
	switch {
	case p.keyCells > maxUnwindowedKeys:
		turn = window
	case !p.keysOptional: // or else the first wave finds a route to beat
		steps, err := scout{p, &k.forecast, &k.marks}.run()
		if err != nil {
			return nil, err
		}
		k.goal.time = steps + 1
	}

	k.hand(0, b.Start, 0)
	for from := 0; k.goal.time > from; from += turn {
		if k.alive|k.awaited == 0 {
			return nil, errNoRoute
		}
		for done := uint64(0); (k.alive|k.awaited)&^done != 0; {
			held := bits.TrailingZeros64((k.alive | k.awaited) &^ done)
			done |= 1 << held
			if err := b.Poll(); err != nil {
				return nil, err
			}
			k.takeTurn(grid.KeySet(held), from, from+turn)
		}
	}
	return k.retrace(), nil
}

func (k *keySetSearch) hand(to grid.KeySet, at wave.Cell, time int) {
	if k.awaited>>to&1 == 0 {
		k.awaited |= 1 << to
		k.arrivals[to] = k.arrivals[to][:0]
	}
	k.arrivals[to] = append(k.arrivals[to], arrival(time)<<32|arrival(at))
}

// takeTurn moves one wave through the window from now to end.
func (k *keySetSearch) takeTurn(held grid.KeySet, now, end int) {
	var arrivals []arrival
	if k.awaited>>held&1 != 0 {
		k.awaited &^= 1 << held
		var deadline int
		arrivals, deadline = k.inTime(held, k.arrivals[held])
		if len(arrivals) > 0 {
			end = min(end, deadline) // with windows the forecast has no keys, so all deadlines agree
		}
		slices.Sort(arrivals)
	}
	alive := k.alive>>held&1 != 0
	if !alive && len(arrivals) == 0 {
		return
	}
	v := k.wave(held)
	for {
		for ; len(arrivals) > 0; arrivals = arrivals[1:] {
			a := arrivals[0]
			if !v.CanEnter(a.at()) { // no reason to stop
				continue
			}
			if a.time() > now {
				break
			}
			v.Enter(a.at(), now)
			alive = true
		}
		stop := min(end, k.goal.time-1)
		if len(arrivals) > 0 {
			stop = min(stop, arrivals[0].time())
		}
		if now >= stop {
			break
		}
		if !alive {
			now = stop
			continue
		}
		now, alive = v.Advance(now, stop)
		for at := range v.Hits {
			k.pickUp(held, at, now)
		}
	}
	k.alive &^= 1 << held
	if alive {
		k.alive |= 1 << held
	}
}

// inTime drops the arrivals that cannot lead to a better route, and returns the
// time after which the wave of the others cannot either.
func (k *keySetSearch) inTime(held grid.KeySet, arrivals []arrival) (kept []arrival, end int) {
	kept = arrivals[:0]
	for _, a := range arrivals {
		if deadline := k.forecast.deadline(held, k.board.Spot(a.at()), a.time(), k.goal.time); deadline >= a.time() {
			kept, end = append(kept, a), max(end, deadline)
		}
	}
	return kept, end
}

// wave readies the wave of a key set for its turn.
func (k *keySetSearch) wave(held grid.KeySet) *wave.Wave {
	b, marks := k.board, k.marks.without(k.p, held)
	if k.running>>held&1 != 0 {
		return b.Wave(int(held))
	}
	k.running |= 1 << held
	return b.StartWave(int(held), k.p.passableWith(held), marks, b.Color(b.Start))
}

func (k *keySetSearch) pickUp(held grid.KeySet, at wave.Cell, time int) {
	switch more, wins := k.p.touch(held, at); {
	case wins:
		if time < k.goal.time {
			k.goal.held, k.goal.at, k.goal.time = held, at, time
		}
	case more != held && (k.running>>more&1 == 0 || k.board.Wave(int(more)).CanEnter(at)):
		k.hand(more, at, time)
	}
}

// retrace walks back from the goal. Where the trail of a wave ends, the cell is
// a key that the wave of the set without it handed over.
func (k *keySetSearch) retrace() []byte {
	b := k.board
	held, at, time := k.goal.held, b.Spot(k.goal.at), k.goal.time
	k.route = wave.Zeroed(k.route, time)
	for {
		at, time = b.Wave(int(held)).Retrace(k.p.passableWith(held), at, k.route[:time])
		if time == 0 {
			return k.route
		}
		held &^= k.p.keyAt(b.Cell(at))
	}
}
