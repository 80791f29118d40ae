package solver

import (
	"math"
	"math/bits"
	"slices"
)

// maxTableLandmarks lets a word have a bit for each landmark.
const maxTableLandmarks = 64

// A way is the fewest moves known to a landmark with a key set, and the last
// leg of them. It is packed so that the lesser of two is the shorter.
type way uint64

const noWay way = math.MaxUint64

func newWay(steps, leg, from int32, heldBefore keySet) way {
	return way(steps)<<32 | way(leg)<<16 | way(from)<<8 | way(heldBefore)
}

func (w way) steps() int32       { return int32(w >> 32) }
func (w way) leg() uint16        { return uint16(w >> 16) }
func (w way) from() int32        { return int32(uint8(w >> 8)) }
func (w way) heldBefore() keySet { return keySet(uint8(w)) }

// A wayTable has the best way to each landmark with each key set.
type wayTable [maxTableLandmarks][visitedPlanes]way

var unexplored = [visitedPlanes]way(slices.Repeat([]way{noWay}, visitedPlanes))

// relax extends a way along each of its landmark's legs, and notes which ways
// that shortens. It does not branch, since that cannot be predicted.
func (t *wayTable) relax(changed *[visitedPlanes]uint64, legs []leg, start way) {
	held := start.heldBefore()
	for i := range legs {
		l := &legs[i]
		to, more := uint32(l.to)%maxTableLandmarks, (held|l.gives)%visitedPlanes
		next, known := start+way(l.steps)<<32, t[to][more]
		if !held.covers(l.needs) {
			next = noWay
		}
		best := min(next, known)
		t[to][more] = best
		changed[more] |= uint64(nonZero(uint64(best^known)>>32)) << to
		start += 1 << 16 // the next leg
	}
}

// searchOrders is the search for up to six kinds of key and few landmarks.
//
// It searches the grid once per landmark, not once per key set, and then tries
// the orders of the keys on the graph. A table has the best way to each landmark
// with each key set. Key sets only grow, so it is filled from the smallest up,
// with no priority queue.
func (w *workspace) searchOrders(p *puzzle) ([]byte, error) {
	if err := w.buildGraph(p); err != nil {
		return nil, err
	}
	g := &w.graph
	traceLeg := w.traceLeg
	if w.narrow && w.joins < w.open && w.walkTree() { // a forest has fewer edges than nodes
		traceLeg = w.tree.traceLeg
	}
	ways := &w.ways
	for at := range g.landmarks {
		ways[at] = unexplored
	}
	var changed [visitedPlanes]uint64 // by key set, the landmarks to go on from
	ways[0][0], changed[0] = 0, 1

	goal := noWay
	for held := range p.everyKey() + 1 {
		for changed[held] != 0 {
			at := int32(bits.TrailingZeros64(changed[held]))
			changed[held] &= changed[held] - 1
			here, from := ways[at][held], &g.landmarks[at]
			if here>>32 >= goal>>32 {
				continue
			}
			if from.wins || p.collect && held == p.everyKey() {
				goal = here
				continue
			}
			if !from.surveyed {
				if err := w.surveyOnce(at); err != nil {
					return nil, err
				}
			}
			ways.relax(&changed, g.legs[from.legs:from.end], newWay(here.steps(), from.legs, at, held))
		}
	}
	if goal == noWay {
		return nil, errNoRoute
	}

	w.route = zeroed(w.route, int(goal.steps()))
	for here := goal; here.steps() > 0; {
		l := g.legs[here.leg()]
		traceLeg(here.from(), l, w.route[here.steps()-l.steps:here.steps()])
		here = ways[here.from()][here.heldBefore()]
	}
	return w.route, nil
}
