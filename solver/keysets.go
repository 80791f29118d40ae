package solver

import (
	"math"
	"math/bits"
	"slices"
)

// window is how many steps each wave of searchKeySets takes in its turn. A
// longer one means fewer turns, and more steps wasted past the goal.
const window = 24

// maxUnwindowedKeys bounds the arrivals that pile up without a window.
const maxUnwindowedKeys = 1024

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
// the waves take turns from the smallest set up, each to the end of the same
// window of time. A wave also carries on past the key, as if it had left it
// lying: that finds nothing shorter, and lets retrace rely on every visited
// cell having spread. The cost is at most 64 waves, however many keys and doors
// the maze has.
type keySetSearch struct {
	w        *workspace
	p        *puzzle
	passable plane
	arrivals [visitedPlanes][]arrival
	alive    uint64 // a bit for each wave that has a front
	awaited  uint64 // and for each that has arrivals

	goal struct { // the earliest found so far
		held keySet
		at   cell
		time int
	}
}

func (w *workspace) searchKeySets(p *puzzle) ([]byte, error) {
	k := &w.keySets
	k.w, k.p, k.passable, k.alive, k.awaited = w, p, w.newPlane(), 0, 0
	k.goal.time = math.MaxInt
	k.hand(0, w.start, 0)

	// If a route needs no key, the first wave finds one by itself. With that to
	// beat, few others start, so each takes its whole turn at once.
	turn := window
	if p.keysOptional && p.keyCells <= maxUnwindowedKeys {
		turn = math.MaxInt32
	}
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
		arrivals = k.inTime(k.arrivals[held])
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

// inTime drops the arrivals that could not beat the goal even in a straight
// line, if there is only one exit.
func (k *keySetSearch) inTime(arrivals []arrival) []arrival {
	if k.goal.time == math.MaxInt || k.p.collect || k.w.counts[roleExit] > 1 {
		return arrivals
	}
	exit := k.w.spot(k.goal.at)
	return slices.DeleteFunc(arrivals, func(a arrival) bool {
		at := k.w.spot(a.at())
		return a.time()+max(at.row-exit.row, exit.row-at.row)+max(at.column-exit.column, exit.column-at.column) >= k.goal.time
	})
}

func (k *keySetSearch) wave(held keySet) *wave {
	w, p := k.w, k.p
	if w.stepper.started>>held&1 != 0 {
		return &w.waves[held]
	}
	marks := p.marks
	if w.folded && p.keyCells > p.kinds { // where a plane is cheap, it is worth not stopping at the copies of held keys
		marks = w.clonePlane(marks)
		for kind := range held.kinds() {
			marks.remove(p.keys[kind])
		}
	}
	return w.startWave(int(held), p.passableWith(k.passable, held), marks, w.color(w.start))
}

func (k *keySetSearch) pickUp(held keySet, hit patch, time int) {
	w, p := k.w, k.p
	for ; hit.cells != 0; hit.cells &= hit.cells - 1 {
		at, more := hit.first(), held
		r := w.roleAt(at)
		if r != roleExit {
			more |= 1 << p.renumbered[r-roleKey]
		}
		switch {
		case r == roleExit || p.collect && more == p.everyKey():
			if time < k.goal.time {
				k.goal.held, k.goal.at, k.goal.time = held, at, time
			}
		case more != held && (w.stepper.started>>more&1 == 0 || w.waves[more].unvisited.has(at)):
			k.hand(more, at, time)
		}
	}
}

// passableWith sets cells to those that can be entered with some keys.
func (p *puzzle) passableWith(cells plane, held keySet) plane {
	copy(cells, p.free)
	for kind := range held.kinds() {
		cells.add(p.doors[kind])
	}
	if held.covers(p.exitNeeds) {
		cells.add(p.exits)
	}
	return cells
}

// retrace walks back from the goal. Where the trail of a wave ends, the cell is
// a key that the wave of the set without it handed over.
func (k *keySetSearch) retrace() []byte {
	w, held, at, time := k.w, k.goal.held, k.w.spot(k.goal.at), k.goal.time
	w.route = zeroed(w.route, time)
	for {
		if at, time = w.retrace(&w.waves[held], k.p.passableWith(k.passable, held), at, w.route[:time]); time == 0 {
			return w.route
		}
		for kind := range held.kinds() {
			if k.p.keys[kind].has(w.cell(at.row, at.column)) {
				held &^= 1 << kind
			}
		}
	}
}
