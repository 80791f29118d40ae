package solver

import "math"

// scout returns the length of some route, for the search of key sets to beat.
// It always goes on to whichever key or exit has the best forecast, so it takes
// at most one short wave per kind of key. No move or key can be regretted, so
// if it finds no route, there is none.
func (k *keySetSearch) scout() (steps int, err error) {
	here := stage{at: k.w.start}
	for !here.wins {
		if err := k.w.poll(); err != nil {
			return 0, err
		}
		next, found := k.nextStage(here)
		if !found {
			return 0, errNoRoute
		}
		here = next
	}
	return here.time, nil
}

// A stage is where a route picks up a key, or ends.
type stage struct {
	at   cell
	time int
	held keySet // from there on
	wins bool
}

func (k *keySetSearch) nextStage(from stage) (next stage, found bool) {
	w, s := k.w, &k.w.stepper
	v := w.startWave(0, k.p.passableWith(from.held), k.marksFor(from.held), w.color(w.start))
	s.enter(v, from.at.patch(), from.time)

	best := math.MaxInt
	for time, end, alive := from.time, best, true; alive && time < end; {
		time, alive = s.advance(v, time, end)
		for at := range s.hitCells {
			held, wins := k.touch(from.held, at)
			if held == from.held && !wins {
				continue
			}
			if total := time + k.forecast.atLeast(held, w.spot(at)); total < best {
				best, next, found = total, stage{at, time, held, wins}, true
				end = k.forecast.deadline(from.held, w.spot(from.at), from.time, best)
			}
		}
	}
	return next, found
}
