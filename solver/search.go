package solver

import "math/bits"

// A puzzle is a board cut down to what bears on the shortest route. A key that
// opens nothing is floor, a door without a key is wall, and the kinds that are
// left are numbered from 0.
type puzzle struct {
	kinds       int
	keys, doors [maxKinds]plane // a kind's doors may be nil
	exits       plane           // nil if they are neither the goal nor doors
	exitNeeds   keySet
	collect     bool // the goal is every key, not an exit

	free  plane // passable without keys
	marks plane // where a wave must report: the keys and the goal
}

func (p *puzzle) everyKey() keySet { return 1<<p.kinds - 1 }

type doorState bool

const (
	doorsLocked doorState = false
	doorsOpen   doorState = true
)

// reduce returns the puzzle of a board that can be won.
func (w *workspace) reduce(doors doorState) *puzzle {
	p := &w.puzzle
	*p = puzzle{collect: w.allKeys, free: w.newPlane(), marks: w.newPlane()}

	locks, exitNeeds, open := w.doorsPresent, w.exitNeeds, keySet(0)
	if doors == doorsOpen {
		locks, exitNeeds, open = 0, 0, ^keySet(0)
	}
	w.passableWith(p.free, open)

	matter := w.keysPresent
	if !w.allKeys {
		matter &= locks | exitNeeds
		p.exits = w.exits()
		p.marks.add(p.exits)
		p.free.remove(p.exits)
	} else if exitNeeds != 0 && matter.covers(exitNeeds) {
		p.exits = w.exits()
	}
	for kind := range matter.kinds() {
		p.keys[p.kinds] = w.keyCells(kind)
		p.marks.add(w.keyCells(kind))
		if locks.has(kind) {
			p.doors[p.kinds] = w.doorCells(kind)
		}
		if exitNeeds.has(kind) {
			p.exitNeeds |= 1 << p.kinds
		}
		p.kinds++
	}
	return p
}

// search returns a shortest route, good until the next search. It chooses the
// method by what it counts on the board, and never by the CPU.
func (w *workspace) search(p *puzzle) ([]byte, error) {
	if p.collect && p.kinds == 0 {
		return nil, nil
	}
	narrow := isNarrow(w.ground)
	w.stepper.reset(w, narrow)
	if p.kinds > planeKinds || p.fewLandmarks(narrow) {
		return w.searchLandmarks(p)
	}
	return w.searchKeySets(p)
}

// fewLandmarks reports whether a wave per landmark is likely to be less work
// than a wave per key set. In narrow passages a landmark's wave soon ends at
// the next ones, so more of them still pay.
func (p *puzzle) fewLandmarks(narrow bool) bool {
	landmarks := 0
	for kind := range p.kinds {
		landmarks += p.keys[kind].count() + p.doors[kind].count()
	}
	if narrow {
		return landmarks < 4<<p.kinds
	}
	return landmarks < min(1<<p.kinds, 24)
}

// isNarrow reports whether the ground is mostly passages one cell wide: under
// an eighth of it is the corner of an open 2×2 block.
func isNarrow(ground plane) bool {
	blocks := 0
	for _, cells := range ground {
		pairs := cells & (cells >> 1 &^ rightColumn)
		blocks += bits.OnesCount64(pairs & (pairs >> 8))
	}
	return 8*blocks < ground.count()
}
