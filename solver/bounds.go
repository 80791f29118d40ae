package solver

import "math"

// bounds gives the search of landmarks a lower bound on the moves that remain:
// the distance, with every door open, to the furthest thing that must still be
// visited. Without it, 26 keys lying about would be collected in every order
// before an exit across the room was tried. Up to six kinds, the waves that it
// takes cost more than they save, and the bound is 0.
type bounds struct {
	errands   []keySet // a key that must be fetched, or 0 for the exit
	distances []int32  // by landmark, then errand
}

func (b *bounds) atLeast(at int32, held keySet) (moves int32) {
	for i, key := range b.errands {
		if held&key == 0 {
			moves = max(moves, b.distances[int(at)*len(b.errands)+i])
		}
	}
	return moves
}

func (w *workspace) measureBounds(p *puzzle) error {
	g := &w.graph
	if g.errands = g.errands[:0]; p.kinds <= planeKinds {
		return nil
	}
	required := p.everyKey()
	if !p.collect {
		required, g.errands = p.exitNeeds, append(g.errands, 0)
	}
	for kind := range required.kinds() {
		g.errands = append(g.errands, 1<<kind)
	}
	w.spent += 4 * int64(len(g.landmarks)*len(g.errands))
	if err := w.overrun(); err != nil {
		return err
	}
	g.distances = zeroed(g.distances, len(g.landmarks)*len(g.errands))

	for i, key := range g.errands {
		sources := p.exits
		if key != 0 {
			sources = p.keys[key.first()]
		}
		v := w.startWave(0, g.passable)
		for tile, cells := range sources {
			v.enter(patch{tile, cells}, 0)
		}
		for time, alive := 0, true; alive; {
			time, alive = w.stepper.advance(v, time, math.MaxInt)
			for _, hit := range w.stepper.hits {
				for ; hit.cells != 0; hit.cells &= hit.cells - 1 {
					g.distances[int(g.index(hit.first()))*len(g.errands)+i] = int32(time)
				}
			}
		}
		if err := w.overrun(); err != nil {
			return err
		}
	}
	return nil
}
