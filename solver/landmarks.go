package solver

// searchLandmarks is the search for more than six kinds of key.
//
// It runs Dijkstra's algorithm over (landmark, key set), and creates only the
// states that it reaches. Those can grow as 2^kinds, so it adds lower bounds
// (A*) and counts each state against the memory limit.
func (w *workspace) searchLandmarks(p *puzzle) ([]byte, error) {
	if err := w.buildGraph(p); err != nil {
		return nil, err
	}
	g := &w.graph
	g.reset()
	if err := w.measureBounds(p); err != nil {
		return nil, err
	}
	g.offer(node{}, 0)

	for popped := 0; len(g.queue) > 0; popped++ {
		if popped%256 == 0 {
			if err := w.overrun(); err != nil {
				return nil, err
			}
		}
		index := g.queue.pop()
		here := g.nodes[index]
		if here.settled {
			continue
		}
		g.nodes[index].settled = true
		from := &g.landmarks[here.at]
		if from.wins || p.collect && here.held == p.everyKey() {
			return w.retraceLandmarks(index), nil
		}
		if !from.surveyed {
			if err := w.surveyOnce(here.at); err != nil {
				return nil, err
			}
		}

		known := len(g.nodes)
		for i := from.legs; i < from.end; i++ {
			if l := g.legs[i]; here.held.covers(l.needs) {
				next := node{state: state{l.to, here.held | l.gives}, steps: here.steps + l.steps, parent: index, leg: i}
				if g.improves(next) {
					g.offer(next, g.atLeast(next.at, next.held))
				}
			}
		}
		w.spent += int64(len(g.nodes)-known) * nodeBytes
	}
	return nil, errNoRoute
}

func (w *workspace) retraceLandmarks(goal int32) []byte {
	g := &w.graph
	w.route = zeroed(w.route, int(g.nodes[goal].steps))
	for n := g.nodes[goal]; n.steps > 0; n = g.nodes[n.parent] {
		parent := g.nodes[n.parent]
		w.traceLeg(parent.at, g.legs[n.leg], w.route[parent.steps:n.steps])
	}
	return w.route
}
