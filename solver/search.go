package solver

import (
	"errors"
	"math/bits"
)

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
