package solver

import (
	"math"
	"math/bits"
	"slices"
)

// With more keys than maxUnwindowedKeys, a whole wave would hand over too many
// at once, so waves take turns of window steps. A longer window means fewer
// turns, and more steps wasted past the goal.
const maxUnwindowedKeys, window = 1024, 24

// An arrival is a key that one wave hands to another: the time in its high
// half, so that arrivals sort by it, and the cell in its low half.
type arrival int64

func (a arrival) time() int { return int(a >> 32) }
func (a arrival) at() cell  { return cell(a) }

// A keySetSearch is the general search, for up to six kinds of key: one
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
	w        *workspace
	p        *puzzle
	forecast forecast
	arrivals [visitedPlanes][]arrival
	running  uint64 // a bit for each wave that has started,
	alive    uint64 // for each that has a front,
	awaited  uint64 // and for each that has arrivals
	marks    plane  // those of the puzzle, less the keys of unmarked
	unmarked keySet

	goal struct { // the earliest found so far, or only a time to beat
		held keySet
		at   cell
		time int
	}
}

func (w *workspace) searchKeySets(p *puzzle) ([]byte, error) {
	k := &w.keySets
	k.w, k.p, k.marks, k.unmarked = w, p, w.clonePlane(p.marks), 0
	k.running, k.alive, k.awaited, k.goal.time = 0, 0, 0, math.MaxInt
	w.makeForecast(&k.forecast, p)

	turn := math.MaxInt32
	switch {
	case p.keyCells > maxUnwindowedKeys:
		turn = window
	case !p.keysOptional: // or else the first wave finds a route to beat
		steps, err := k.scout()
		if err != nil {
			return nil, err
		}
		k.goal.time = steps + 1
	}

	k.hand(0, w.start, 0)
	for from := 0; k.goal.time > from; from += turn {
		if k.alive|k.awaited == 0 {
			return nil, errNoRoute
		}
		for done := uint64(0); (k.alive|k.awaited)&^done != 0; {
			held := bits.TrailingZeros64((k.alive | k.awaited) &^ done)
			done |= 1 << held
			if err := w.poll(); err != nil {
				return nil, err
			}
			k.takeTurn(keySet(held), from, from+turn)
		}
	}
	return k.retrace(), nil
}

func (k *keySetSearch) hand(to keySet, at cell, time int) {
	if k.awaited>>to&1 == 0 {
		k.awaited |= 1 << to
		k.arrivals[to] = k.arrivals[to][:0]
	}
	k.arrivals[to] = append(k.arrivals[to], arrival(time)<<32|arrival(at))
}

// takeTurn moves one wave through the window from now to end.
func (k *keySetSearch) takeTurn(held keySet, now, end int) {
	var arrivals []arrival
	if k.awaited>>held&1 != 0 {
		k.awaited &^= 1 << held
		var deadline int
		if arrivals, deadline = k.inTime(held, k.arrivals[held]); len(arrivals) > 0 {
			end = min(end, deadline) // with windows the forecast has no keys, so all deadlines agree
		}
		slices.Sort(arrivals)
	}
	alive := k.alive>>held&1 != 0
	if !alive && len(arrivals) == 0 {
		return
	}
	s, v := &k.w.stepper, k.wave(held)
	for {
		// One that the wave has already visited is no reason to stop.
		for ; len(arrivals) > 0 && (arrivals[0].time() == now || !v.unvisited.has(arrivals[0].at())); arrivals = arrivals[1:] {
			alive = s.enter(v, arrivals[0].at().patch(), now) || alive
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
		now, alive = s.advance(v, now, stop)
		for _, hit := range s.hits {
			k.pickUp(held, hit, now)
		}
	}
	if k.alive &^= 1 << held; alive {
		k.alive |= 1 << held
	}
}

// inTime drops the arrivals that cannot lead to a better route, and returns the
// time after which the wave of the others cannot either.
func (k *keySetSearch) inTime(held keySet, arrivals []arrival) (kept []arrival, end int) {
	kept = arrivals[:0]
	for _, a := range arrivals {
		if deadline := k.forecast.deadline(held, k.w.spot(a.at()), a.time(), k.goal.time); deadline >= a.time() {
			kept, end = append(kept, a), max(end, deadline)
		}
	}
	return kept, end
}

// touch returns the keys held after entering a marked cell, and whether that wins.
func (k *keySetSearch) touch(held keySet, at cell) (more keySet, wins bool) {
	r := k.w.roleAt(at)
	if r == roleExit {
		return held, true
	}
	more = held | 1<<k.p.renumbered[r-roleKey]
	return more, k.p.collect && more == k.p.everyKey()
}

// wave readies the wave of a key set for its turn.
func (k *keySetSearch) wave(held keySet) *wave {
	w, marks := k.w, k.marksFor(held)
	if k.running>>held&1 != 0 {
		return &w.waves[held]
	}
	k.running |= 1 << held
	return w.startWave(int(held), k.p.passableWith(held), marks, w.color(w.start))
}

// marksFor returns where a wave must report, good until the next call. Where a
// plane is cheap, it is worth not stopping at the copies of held keys.
func (k *keySetSearch) marksFor(held keySet) plane {
	if k.w.folded() && k.p.keyCells > k.p.kinds {
		for kind := range (held ^ k.unmarked).kinds() {
			k.marks.toggle(k.p.keys[kind])
		}
		k.unmarked = held
	}
	return k.marks
}

func (k *keySetSearch) pickUp(held keySet, hit patch, time int) {
	w := k.w
	for ; hit.cells != 0; hit.cells &= hit.cells - 1 {
		at := hit.first()
		switch more, wins := k.touch(held, at); {
		case wins:
			if time < k.goal.time {
				k.goal.held, k.goal.at, k.goal.time = held, at, time
			}
		case more != held && (k.running>>more&1 == 0 || w.waves[more].unvisited.has(at)):
			k.hand(more, at, time)
		}
	}
}

// retrace walks back from the goal. Where the trail of a wave ends, the cell is
// a key that the wave of the set without it handed over.
func (k *keySetSearch) retrace() []byte {
	w, held, at, time := k.w, k.goal.held, k.w.spot(k.goal.at), k.goal.time
	w.route = zeroed(w.route, time)
	for {
		if at, time = w.retrace(&w.waves[held], k.p.passableWith(held), at, w.route[:time]); time == 0 {
			return w.route
		}
		for kind := range held.kinds() {
			if k.p.keys[kind].has(w.cell(at.row, at.column)) {
				held &^= 1 << kind
			}
		}
	}
}
