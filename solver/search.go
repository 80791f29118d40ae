package solver

import (
	"errors"
	"math/bits"
)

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

	free  plane // passable without keys
	marks plane // where a wave must report: the keys and the goal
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

// answer solves the parsed maze.
//
// A flood comes first, since it settles an unsolvable maze far sooner than a
// search that tries every key set. In narrow passages it is no quicker than the
// search, and is left until that has failed.
func (w *workspace) answer(maze string) (Result, error) {
	searchFirst := w.narrow && !w.allKeys && w.exits() != nil && w.keysPresent.covers(w.exitNeeds|w.doorsPresent) &&
		bits.OnesCount32(uint32(w.keysPresent)) <= planeKinds
	var explored region
	if !searchFirst {
		if explored = w.explore(0); !explored.won {
			return w.diagnose(explored, maze), nil
		}
	}
	p := w.reduce(doorsLocked)
	p.keysOptional = explored.won && explored.held == 0
	route, err := w.search(p)
	if errors.Is(err, errNoRoute) {
		return w.diagnose(w.explore(0), maze), nil
	} else if err != nil {
		return Result{}, err
	}
	return Result{Solved: true, Steps: len(route), Route: string(route), KeyOrder: w.keyOrder(route)}, nil
}

// errNoRoute never leaves the package: the flood then says why there is none.
var errNoRoute = errors.New("solver: no route")

// search returns a shortest route, good until the next search. It chooses the
// method by what it counts on the board, and never by the CPU.
func (w *workspace) search(p *puzzle) ([]byte, error) {
	w.stepper.reset(w)
	if err := w.overrun(); err != nil {
		return nil, err
	}
	switch {
	case p.collect && p.kinds == 0:
		return nil, nil
	case p.kinds > planeKinds:
		return w.searchLandmarks(p)
	case w.fewLandmarks(p):
		return w.searchOrders(p)
	}
	return w.searchKeySets(p)
}

// fewLandmarks reports whether a wave per landmark is likely to be less work
// than a wave per key set. In narrow passages a landmark's wave soon ends at
// the next ones, so more of them still pay.
func (w *workspace) fewLandmarks(p *puzzle) bool {
	switch {
	case 1+p.landmarks+w.counts[roleExit] > maxTableLandmarks:
		return false
	case w.narrow:
		return p.landmarks < 4<<p.kinds
	}
	return p.landmarks < min(1<<p.kinds, 24)
}
