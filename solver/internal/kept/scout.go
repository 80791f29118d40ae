package kept

import (
	"math"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A scout finds some route, for the search of key sets to beat. It always goes
// on to whichever key or exit has the best forecast, so it takes at most one
// short wave per kind of key. No move or key can be regretted, so if it finds
// no route, there is none.
type scout struct {
	p        *puzzle
	forecast *forecast
	marks    *keyMarks
}

func (s scout) run() (steps int, err error) {
	here := stage{at: s.p.board.Start}
	for !here.wins {
		if err := s.p.board.Poll(); err != nil {
			return 0, err
		}
		next, found := s.nextStage(here)
		if !found {
			return 0, errNoRoute
		}
		here = next
	}
	return here.time, nil
}

// A stage is where a route picks up a key, or ends.
type stage struct {
	at   wave.Cell
	time int
	held grid.KeySet // from there on
	wins bool
}

func (s scout) nextStage(from stage) (next stage, found bool) {
	b := s.p.board
	v := b.StartWave(wave.SpareWave, s.p.passableWith(from.held), s.marks.without(s.p, from.held), b.Color(b.Start))
	v.Enter(from.at, from.time)

	best := math.MaxInt
	for time, end, alive := from.time, best, true; alive && time < end; {
		time, alive = v.Advance(time, end)
		v.SortHits()
		for at := range v.Hits {
			held, wins := s.p.touch(from.held, at)
			if held == from.held && !wins {
				continue
			}
			if total := time + s.forecast.atLeast(held, b.Spot(at)); total < best {
				best, next, found = total, stage{at, time, held, wins}, true
				end = s.forecast.deadline(from.held, b.Spot(from.at), from.time, best)
			}
		}
	}
	return next, found
}
