package solver

import "math"

// bounds gives the search of landmarks a lower bound on the moves that remain:
// the distance, with every door open, to the furthest thing that must still be
// visited. Without it, 26 keys lying about would be collected in every order
// before an exit across the room was tried.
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
	g.errands = g.errands[:0]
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
	for i := range g.distances {
		g.distances[i] = math.MaxInt32 / 2
	}
	for i, key := range g.errands {
		sources := p.exits
		if key != 0 {
			sources = p.keys[key.first()]
		}
		for color := range 2 { // a wave's front has only one
			w.measure(i, sources, color)
		}
		if err := w.overrun(); err != nil {
			return err
		}
	}
	return nil
}

// measure lowers the distances of an errand to those from its sources of one colour.
func (w *workspace) measure(errand int, sources plane, color int) {
	g, s := &w.graph, &w.stepper
	lower := func(at cell, time int) {
		distance := &g.distances[int(g.index(at))*len(g.errands)+errand]
		*distance = min(*distance, int32(time))
	}
	v := w.startWave(0, g.passable, g.marks, color)
	for at := range sources.cells {
		if w.color(at) == color {
			s.enter(v, at.patch(), 0)
			lower(at, 0)
		}
	}
	for time, alive := 0, true; alive; {
		time, alive = s.advance(v, time, math.MaxInt)
		for at := range s.hitCells {
			lower(at, time)
		}
	}
}
