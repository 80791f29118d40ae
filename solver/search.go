package solver

import (
	"errors"
	"math/bits"
)

// answer solves the parsed maze.
//
// A flood usually comes first, since it settles an unsolvable maze far sooner
// than a search that tries every key set.
func (w *workspace) answer(maze string) (Result, error) {
	var p *puzzle
	if !w.allKeys && w.exits() != nil && w.keysPresent.covers(w.exitNeeds|w.doorsPresent) && w.slowToFlood() {
		p = w.reduce(doorsLocked)
	} else {
		explored := w.explore(0)
		if !explored.won {
			return w.diagnose(explored, maze), nil
		}
		p = w.reduce(doorsLocked)
		p.keysOptional = explored.held == 0
		p.home.add(explored.home)
	}
	route, err := w.search(p)
	if errors.Is(err, errNoRoute) {
		return w.diagnose(w.explore(0), maze), nil
	} else if err != nil {
		return Result{}, err
	}
	return Result{Solved: true, Steps: len(route), Route: string(route), KeyOrder: w.keyOrder(route)}, nil
}

// slowToFlood reports whether a flood would be a large part of the whole search.
// It is then left until the search has failed, if every door has a key.
func (w *workspace) slowToFlood() bool {
	if bits.OnesCount32(uint32(w.keysPresent)) > planeKinds {
		return false
	}
	return w.narrow || w.folded() && w.landmarks <= fewInTheOpen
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

// fewInTheOpen is about how many landmarks are worth a wave each on open ground.
const fewInTheOpen = 24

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
	return p.landmarks < min(1<<p.kinds, fewInTheOpen)
}
