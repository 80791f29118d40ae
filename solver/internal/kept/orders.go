package kept

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// maxTableLandmarks lets a word have a bit for each landmark.
const maxTableLandmarks = 64

// A way is the fewest moves known to a landmark with a key set, and the last
// leg of them. It is packed so that the lesser of two is the shorter.
type way uint64

const noWay way = math.MaxUint64

func newWay(steps, leg, from int32, heldBefore grid.KeySet) way {
	return way(steps)<<32 | way(leg)<<16 | way(from)<<8 | way(heldBefore)
}

func (w way) steps() int32            { return int32(w >> 32) }
func (w way) leg() uint16             { return uint16(w >> 16) }
func (w way) from() int32             { return int32(uint8(w >> 8)) }
func (w way) heldBefore() grid.KeySet { return grid.KeySet(uint8(w)) }

// A wayTable has the best way to each landmark with each key set.
type wayTable [maxTableLandmarks][wave.Waves]way

var unexplored = [wave.Waves]way(slices.Repeat([]way{noWay}, wave.Waves))

// relax extends a way along each of its landmark's legs, and notes which ways
// that shortens. It does not branch, since that cannot be predicted.
func (t *wayTable) relax(changed *[wave.Waves]uint64, legs []leg, start way) {
	held := start.heldBefore()
	for i := range legs {
		l := &legs[i]
		to, more := uint32(l.to)%maxTableLandmarks, (held|l.gives)%wave.Waves
		next, known := start+way(l.steps)<<32, t[to][more]
		if !held.Covers(l.needs) {
			next = noWay
		}
		best := min(next, known)
		t[to][more] = best
		changed[more] |= nonZero(uint64(best^known)>>32) << to
		start += 1 << 16 // the next leg
	}
}

// An orderSearch is the engine for up to six kinds of key and few landmarks.
//
// It searches the grid once per landmark, not once per key set, and then tries
// the orders of the keys on the graph. A table has the best way to each landmark
// with each key set. Key sets only grow, so it is filled from the smallest up,
// with no priority queue.
type orderSearch struct {
	ways   wayTable
	tree   tree
	toExit []int32 // by landmark, a bound on the moves that remain, once there is a route to beat
	keys   []grid.KeySet
}

func (s *orderSearch) search(p *puzzle, g *graph) (route, error) {
	if err := g.build(p); err != nil {
		return route{}, err
	}
	traceLeg := g.traceLeg
	if b := p.board; b.Narrow && b.Joins < b.Open { // a forest has fewer edges than nodes
		loopless := s.tree.walk(g)
		if loopless {
			traceLeg = s.tree.traceLeg
		}
	}
	ways := &s.ways
	var exits uint64
	for at, l := range g.landmarks {
		ways[at] = unexplored
		if l.wins {
			exits |= 1 << at
		}
	}
	var changed [wave.Waves]uint64 // by key set, the landmarks to go on from
	ways[0][0], changed[0] = 0, 1

	goal := noWay
	s.toExit = s.toExit[:0]
	for held := range p.everyKey() + 1 {
		for changed[held] != 0 {
			next := changed[held]
			if next&exits != 0 {
				next &= exits
			}
			at := int32(bits.TrailingZeros64(next))
			changed[held] &^= 1 << at
			here, from := ways[at][held], &g.landmarks[at]
			if here>>32 >= goal>>32 {
				continue
			}
			if from.wins || p.collect && held == p.everyKey() {
				goal = here
				continue
			}
			if !from.surveyed && goal != noWay && !p.collect && len(s.toExit) == 0 {
				s.toExit = g.measureFrom(p, p.exits, int(goal.steps()), s.toExit)
			}
			if len(s.toExit) > 0 && here.steps()+s.toExit[at] >= goal.steps() {
				continue
			}
			if !from.surveyed {
				if err := g.surveyOnce(at); err != nil {
					return route{}, err
				}
			}
			ways.relax(&changed, g.legs[from.legs:from.end], newWay(here.steps(), from.legs, at, held))
		}
	}
	if goal == noWay {
		return route{}, errNoRoute
	}
	if p.asked == ItsSteps {
		return route{steps: int(goal.steps())}, nil
	}

	moves := make([]byte, goal.steps())
	s.keys = s.keys[:0]
	for here := goal; here.steps() > 0; here = ways[here.from()][here.heldBefore()] {
		l := g.legs[here.leg()]
		traceLeg(here.from(), l, moves[here.steps()-l.steps:here.steps()])
		if !here.heldBefore().Covers(l.gives) {
			s.keys = append(s.keys, l.gives)
		}
	}
	return route{len(moves), moves, s.keys}, nil
}

func nonZero(x uint64) uint64 {
	if x != 0 {
		return 1
	}
	return 0
}
