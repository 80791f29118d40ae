package kept

import (
	"math/bits"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// An orderSearch is the engine for up to six kinds of key and few landmarks.
//
// It searches the grid at most once per landmark, not once per key set, and tries the
// orders of the keys in a table. It is A* in which a step is a survey: it finds every way
// among the landmarks surveyed so far, and then surveys the most promising of the rest,
// no further than could beat the best route.
type orderSearch struct {
	atlas
	tree     tree
	loopless bool // so the tree has the legs
	ways     wayTable
	surveyed uint64
	toExit   row // by landmark, a bound on the moves that remain
	keys     []grid.KeySet
}

// A way is an entry of the table.
type way struct {
	at    int
	held  grid.KeySet
	moves int32
}

var unexplored = row(slices.Repeat([]int32{farAway}, wave.Waves))

func (s *orderSearch) search(p *puzzle, g *graph) (route, error) {
	if err := g.build(p); err != nil {
		return route{}, err
	}
	s.reset(g)
	for at := range g.landmarks {
		s.ways[at], s.toExit[at] = unexplored, 0
	}
	s.ways[0][0], s.surveyed = 0, 0

	if s.loopless = s.tree.walk(&s.atlas); s.loopless {
		s.surveyed = s.everyLandmark() &^ s.exits
		s.spread(p, 1)
	} else if err := s.surveyAll(p); err != nil {
		return route{}, err
	}
	switch goal := s.goal(p); {
	case goal.moves == farAway:
		return route{}, errNoRoute
	case p.asked == ItsSteps:
		return route{steps: int(goal.moves)}, nil
	default:
		return s.retrace(goal), nil
	}
}

func (s *orderSearch) surveyAll(p *puzzle) error {
	for measured := p.collect; ; {
		best := s.goal(p).moves
		next, found := s.mostPromising(best)
		if !found {
			return nil
		}
		if !measured && best != farAway {
			s.measureFrom(p, p.exits, int(best), s.toExit[:0])
			measured = true
			continue
		}
		s.survey(next.at, best-next.moves, &s.toExit)
		if err := p.board.Poll(); err != nil {
			return err
		}
		s.surveyed |= 1 << next.at
		s.spread(p, 1<<next.at|s.found[next.at])
	}
}

// mostPromising returns the first way to a landmark that has not been surveyed, if
// one could lead to a route of under some moves. No later survey finds a shorter.
func (s *orderSearch) mostPromising(under int32) (first way, found bool) {
	for each := s.everyLandmark() &^ s.surveyed; each != 0; each &= each - 1 {
		at := bits.TrailingZeros64(each)
		w := s.wayPast(at, 0)
		if w.moves+s.toExit[at] < under {
			first, found, under = w, true, w.moves+s.toExit[at]
		}
	}
	return first, found
}

func (s *orderSearch) wayPast(at int, with grid.KeySet) way {
	held := s.landmarks[at].before(with)
	return way{at, held, s.ways[at][held]}
}

// spread goes on from the landmarks whose ways or legs have changed, in turns, until none has.
func (s *orderSearch) spread(p *puzzle, changed uint64) {
	for turn := uint64(0); changed&s.surveyed != 0; turn &= turn - 1 {
		if turn == 0 {
			turn = changed & s.surveyed
		}
		at := bits.TrailingZeros64(turn)
		l := &s.landmarks[at]
		changed = changed&^(1<<at) | relax(&s.ways, 1<<p.kinds, at, l.gives, l.needs, s.joined[at], &s.legs[at])
	}
}

// goal returns the best way known that wins.
func (s *orderSearch) goal(p *puzzle) way {
	best, ends, with := way{moves: farAway}, s.exits, grid.KeySet(0)
	if p.collect {
		ends, with = s.everyLandmark(), p.everyKey()
	}
	for ; ends != 0; ends &= ends - 1 {
		if w := s.wayPast(bits.TrailingZeros64(ends), with); w.moves < best.moves {
			best = w
		}
	}
	return best
}

func (s *orderSearch) retrace(here way) route {
	moves := make([]byte, here.moves)
	s.keys = s.keys[:0]
	for end := here; here.moves > 0; {
		before := s.wayBefore(here)
		switch turnsBack := before.moves == 0 || s.landmarks[before.at].gives&here.held != 0; {
		case !s.loopless:
			s.traceLeg(before.at, here.at, moves[before.moves:here.moves])
		case turnsBack: // as it may only at a key that it needs
			s.tree.trace(before.at, end.at, moves[before.moves:end.moves])
			end = before
		}
		s.keys, here = append(s.keys, s.landmarks[here.at].gives), before
	}
	return route{len(moves), moves, s.keys}
}

// wayBefore returns the way of which one is a leg longer.
func (s *orderSearch) wayBefore(w way) way {
	for each := s.surveyed & (s.joined[w.at] | 1); ; each &= each - 1 {
		at := bits.TrailingZeros64(each)
		if before := s.wayPast(at, w.held); s.joined[at]>>w.at&1 != 0 && before.moves+s.legs[at][w.at] == w.moves {
			return before
		}
	}
}
