package kept

import (
	"math"
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// With more keys than maxUnwindowedKeys, a whole wave would hand over too many
// at once, so waves take turns of window steps. A longer window means fewer
// turns, and more steps wasted past the goal.
const maxUnwindowedKeys, window = 1024, 32

// A keySetSearch is the engine for up to six kinds of key, however many cells
// they have: one breadth-first search over the 64·N·M states of the visited buffer.
//
// Each key set has a wave of its own, started when the set is first held. A
// wave that enters a new key hands that cell to the wave of the larger set, so
// the waves take turns from the smallest set up. A wave also carries on past
// the key, as if it had left it lying: that finds nothing shorter, and lets
// retrace rely on every visited cell having spread.
//
// The cost is at most 64 waves, and usually far less. Once there is a choice of
// keys, a forecast shows that few waves can beat a known route. Where there are
// too many keys for that, a wave yields its cells to those with more keys.
type keySetSearch struct {
	board    *board.Board
	p        *puzzle
	forecast forecast
	marks    keyMarks
	arrivals arrivals
	running  uint64 // a bit for each wave that has started,
	alive    uint64 // and for each that has a front

	goal struct { // the earliest found so far, or only a time to beat
		held grid.KeySet
		at   wave.Cell
		time int
	}
}

func (k *keySetSearch) search(p *puzzle) (route, error) {
	k.board, k.p, k.marks = p.board, p, keyMarks{cells: p.board.Clone(p.marks)}
	k.running, k.alive, k.arrivals.awaited, k.goal.time = 0, 0, 0, never
	k.forecast.aimAtExits(p)
	k.arrivals.add(0, p.board.Start, 0)

	run := k.runWholeWaves
	if p.keyCells > maxUnwindowedKeys && !p.board.Folded() {
		run = k.runInWindows
	}
	if err := run(); err != nil {
		return route{}, err
	}
	if k.goal.time == never {
		return route{}, errNoRoute
	}
	if p.asked == ItsSteps {
		return route{steps: k.goal.time}, nil
	}
	return k.retrace(), nil
}

const never = math.MaxInt32

func (k *keySetSearch) runWholeWaves() error {
	for k.arrivals.awaited != 0 {
		held := grid.KeySet(bits.TrailingZeros64(k.arrivals.awaited))
		arrivals, deadline := k.forecast.inTime(held, k.arrivals.take(held), k.goal.time)
		if len(arrivals) == 0 {
			continue
		}
		if err := k.board.Poll(); err != nil {
			return err
		}
		k.takeTurn(held, arrivals, 0, deadline+1)
		if held == 0 && k.goal.time == never {
			k.board.Wave(0).AddVisited(k.p.home, k.p.passableWith(0))
		}
		if err := k.lookAhead(); err != nil {
			return err
		}
	}
	return nil
}

// lookAhead completes the forecast once it can rule out more than one wave,
// and makes sure of a route to beat.
func (k *keySetSearch) lookAhead() error {
	if k.forecast.complete {
		return nil
	}
	k.arrivals.dropLate(&k.forecast, k.goal.time)
	if bits.OnesCount64(k.arrivals.awaited) <= 1 {
		return nil
	}
	if k.goal.time != never {
		k.forecast.measureExits(k.p, k.goal.time)
		return nil
	}
	if !k.p.hasRoute() {
		return errNoRoute
	}
	k.forecast.measureExits(k.p, farAway)
	k.forecast.planTours(k.p)
	steps, err := scout{k.p, &k.forecast, &k.marks}.run()
	k.goal.time = steps + 1
	return err
}

func (k *keySetSearch) runInWindows() error {
	for from := 0; k.goal.time > from && k.alive|k.arrivals.awaited != 0; from += window {
		for held := range k.p.everyKey() + 1 {
			if (k.alive|k.arrivals.awaited)>>held&1 == 0 {
				continue
			}
			k.yieldToLargerSets(held)
			k.takeTurn(held, k.arrivals.take(held), from, from+window)
		}
		if err := k.board.Check(); err != nil {
			return err
		}
	}
	return nil
}

// yieldToLargerSets drops the cells of a front that a wave with more keys has
// visited. Those waves have not yet had their turn, so they were there no later.
func (k *keySetSearch) yieldToLargerSets(held grid.KeySet) {
	if k.alive>>held&1 == 0 {
		return
	}
	missing := k.p.everyKey() &^ held
	for more := missing; more != 0; more = (more - 1) & missing {
		if k.running>>(held|more)&1 != 0 {
			k.board.Wave(int(held)).YieldTo(k.board.Wave(int(held | more)))
		}
	}
}

// takeTurn moves one wave from now to end. The keys that it comes to at the
// very end wait for its next turn, since it may yet yield them.
func (k *keySetSearch) takeTurn(held grid.KeySet, arrivals []arrival, now, end int) {
	v, alive := k.wave(held), k.alive>>held&1 != 0
	if alive {
		v.FindHits()
		k.pickUp(v, held, now)
	}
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
		if now < end {
			k.pickUp(v, held, now)
		}
	}
	k.alive &^= 1 << held
	if alive {
		k.alive |= 1 << held
	}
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

// pickUp hands on the new keys that a wave has hit, and notes if it has won.
func (k *keySetSearch) pickUp(v *wave.Wave, held grid.KeySet, time int) {
	for at := range v.Hits {
		switch more, wins := k.p.touch(held, at); {
		case wins:
			k.reachGoal(held, at, time)
		case more != held && (k.running>>more&1 == 0 || k.board.Wave(int(more)).CanEnter(at)):
			k.arrivals.add(more, at, time)
		}
	}
}

func (k *keySetSearch) reachGoal(held grid.KeySet, at wave.Cell, time int) {
	if g := &k.goal; time < g.time || time == g.time && held == g.held && at < g.at {
		g.held, g.at, g.time = held, at, time
	}
}

// retrace walks back from the goal. Where the trail of a wave ends, the cell is
// a key that the wave of the set without it handed over.
func (k *keySetSearch) retrace() route {
	b, moves := k.board, make([]byte, k.goal.time)
	held, at, time := k.goal.held, b.Spot(k.goal.at), k.goal.time
	for {
		at, time = b.Wave(int(held)).Retrace(k.p.passableWith(held), at, moves[:time])
		if time == 0 {
			return route{steps: len(moves), moves: moves}
		}
		held &^= k.p.keyAt(b.Cell(at))
	}
}
