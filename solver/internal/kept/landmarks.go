package kept

import "github.com/mazeq/mazeq/internal/maze/grid"

// A landmarkSearch is the engine for more than six kinds of key.
//
// It runs Dijkstra's algorithm over (landmark, key set), and creates only the
// states that it reaches. Those can grow as 2^kinds, so it adds lower bounds
// (A*) and counts each state against the memory limit.
type landmarkSearch struct {
	states
	bounds
	keys []grid.KeySet
}

func (s *landmarkSearch) search(p *puzzle, g *graph) (route, error) {
	if err := g.build(p); err != nil {
		return route{}, err
	}
	s.reset()
	if err := s.measure(p, g); err != nil {
		return route{}, err
	}
	s.offer(node{}, 0)

	for popped := 0; len(s.queue) > 0; popped++ {
		if popped%256 == 0 {
			if err := p.board.Check(); err != nil {
				return route{}, err
			}
		}
		index := s.queue.pop()
		here := s.nodes[index]
		if here.settled {
			continue
		}
		s.nodes[index].settled = true
		from := &g.landmarks[here.at]
		if from.wins || p.collect && here.held == p.everyKey() {
			return s.retrace(g, index), nil
		}
		if !from.surveyed {
			if err := g.surveyOnce(here.at); err != nil {
				return route{}, err
			}
		}

		known := len(s.nodes)
		for i := from.legs; i < from.end; i++ {
			if l := g.legs[i]; here.held.Covers(l.needs) {
				next := node{state: state{l.to, here.held | l.gives}, steps: here.steps + l.steps, parent: index, leg: i}
				if s.improves(next) {
					s.offer(next, s.atLeast(next.at, next.held))
				}
			}
		}
		p.board.Spend((len(s.nodes) - known) * nodeBytes)
		p.board.Toil(8 * int(from.end-from.legs))
	}
	return route{}, errNoRoute
}

func (s *landmarkSearch) retrace(g *graph, goal int32) route {
	if g.asked == ItsSteps {
		return route{steps: int(s.nodes[goal].steps)}
	}
	moves := make([]byte, s.nodes[goal].steps)
	s.keys = s.keys[:0]
	for n := s.nodes[goal]; n.steps > 0; n = s.nodes[n.parent] {
		parent := s.nodes[n.parent]
		g.traceLeg(parent.at, g.legs[n.leg], moves[parent.steps:n.steps])
		if n.held != parent.held {
			s.keys = append(s.keys, n.held&^parent.held)
		}
	}
	return route{len(moves), moves, s.keys}
}
