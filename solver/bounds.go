package solver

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
		g.distances[i] = farAway
	}
	for i, key := range g.errands {
		sources := p.exits
		if key != 0 {
			sources = p.keys[key.first()]
		}
		w.measure(sources, g.passable, g.marks, func(at cell, moves int32) {
			distance := &g.distances[int(g.index(at))*len(g.errands)+i]
			*distance = min(*distance, moves)
		})
		if err := w.overrun(); err != nil {
			return err
		}
	}
	return nil
}
