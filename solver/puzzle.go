package solver

// A puzzle is a board cut down to what bears on the shortest route. A key that
// opens nothing is floor, a door without a key is wall, and the kinds that are
// left are numbered from 0.
type puzzle struct {
	kinds        int
	keys, doors  [maxKinds]plane // a kind's doors may be nil
	exits        plane           // nil if they are neither the goal nor doors
	renumbered   [maxKinds]uint8 // by kind in the rules
	exitNeeds    keySet
	landmarks    int  // how many keys and doors there are
	keyCells     int  // how many of those are keys
	keysOptional bool // the goal is known to be in reach without any
	collect      bool // the goal is every key, not an exit

	home     plane  // cells that are known to be in reach without keys, the start among them
	marks    plane  // where a wave must report: the keys and the goal
	passable plane  // see passableWith
	unlocked keySet // the keys that it is for
}

func (p *puzzle) everyKey() keySet { return 1<<p.kinds - 1 }

type doorState bool

const (
	doorsLocked doorState = false
	doorsOpen   doorState = true
)

// reduce returns the puzzle of a board that has a goal, and the keys that its exits need.
func (w *workspace) reduce(doors doorState) *puzzle {
	p := &w.puzzle
	*p = puzzle{collect: w.allKeys, passable: w.newPlane(), marks: w.newPlane(), home: w.newPlane()}
	p.home[w.start.word()] = w.start.bit()

	locks, exitNeeds, open := w.doorsPresent, w.exitNeeds, keySet(0)
	if doors == doorsOpen {
		locks, exitNeeds, open = 0, 0, ^keySet(0)
	}
	w.passableWith(p.passable, open)

	matter := w.keysPresent
	if !w.allKeys {
		matter &= locks | exitNeeds
		p.exits = w.exits()
		p.marks.add(p.exits)
	} else if exitNeeds != 0 && matter.covers(exitNeeds) {
		p.exits = w.exits()
	}
	for kind := range matter.kinds() {
		p.keys[p.kinds], p.renumbered[kind] = w.keyCells(kind), uint8(p.kinds)
		p.marks.add(w.keyCells(kind))
		p.keyCells += w.counts[roleKey+role(kind)]
		if locks.has(kind) {
			p.doors[p.kinds] = w.doorCells(kind)
			p.landmarks += w.counts[roleDoor+role(kind)]
		}
		if exitNeeds.has(kind) {
			p.exitNeeds |= 1 << p.kinds
		}
		p.kinds++
	}
	p.landmarks += p.keyCells
	return p
}

// passableWith returns the cells that can be entered with some keys, good until
// the next call. Each call changes only the doors that differ from the last.
func (p *puzzle) passableWith(held keySet) plane {
	for kind := range (held ^ p.unlocked).kinds() {
		p.passable.toggle(p.doors[kind])
	}
	if held.covers(p.exitNeeds) != p.unlocked.covers(p.exitNeeds) {
		p.passable.toggle(p.exits)
	}
	p.unlocked = held
	return p.passable
}
