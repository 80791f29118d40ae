package solver

import "math/bits"

// searchKeySets is the general search, for up to six kinds of key: one
// breadth-first search over the 64·N·M states of the visited buffer.
//
// Each key set has a wave of its own, started when the set is first held, and
// all move in step. A wave that enters a new key hands that cell to the wave of
// the larger set. It also carries on past the key, as if it had left it lying:
// that finds nothing shorter, and lets retrace rely on every visited cell
// having spread. The cost is at most 64 waves, however many keys and doors
// the maze has.
func (w *workspace) searchKeySets(p *puzzle) ([]byte, error) {
	s := &w.stepper
	s.marks = p.marks
	passable := w.newPlane()
	w.startWave(0, p.passableWith(passable, 0)).enter(patch{w.start.tile(), w.start.bit()}, 0)

	for time, live := 1, uint64(1); live != 0; time++ {
		if time%64 == 1 {
			if err := w.overrun(); err != nil {
				return nil, err
			}
		}
		// The largest set goes first, so a cell is handed only to a wave that
		// has already made this step.
		for waiting := live; waiting != 0; {
			held := keySet(bits.Len64(waiting) - 1)
			waiting &^= 1 << held
			if _, alive := s.advance(&w.waves[held], time-1, time); !alive {
				live &^= 1 << held
			}
			for _, hit := range s.hits {
				if !p.collect && hit.cells&p.exits[hit.tile] != 0 {
					hit.cells &= p.exits[hit.tile]
					return w.retraceKeySets(p, passable, held, hit.first(), time), nil
				}
				for kind := range (p.everyKey() &^ held).kinds() {
					keys, more := patch{hit.tile, hit.cells & p.keys[kind][hit.tile]}, held|1<<kind
					if keys.cells == 0 {
						continue
					}
					if p.collect && more == p.everyKey() {
						return w.retraceKeySets(p, passable, held, keys.first(), time), nil
					}
					if s.started>>more&1 == 0 {
						w.startWave(int(more), p.passableWith(passable, more))
						if err := w.overrun(); err != nil {
							return nil, err
						}
					}
					if w.waves[more].enter(keys, time) {
						live |= 1 << more
					}
				}
			}
		}
	}
	panic("solver: the search of key sets missed a goal that the flood reached")
}

// passableWith sets cells to those that can be entered with some keys.
func (p *puzzle) passableWith(cells plane, held keySet) plane {
	copy(cells, p.free)
	for kind := range held.kinds() {
		cells.add(p.doors[kind])
	}
	if held.covers(p.exitNeeds) {
		cells.add(p.exits)
	}
	return cells
}

// retraceKeySets walks back from the goal. Where the trail of a wave ends, the
// cell is a key that the wave of the set without it handed over.
func (w *workspace) retraceKeySets(p *puzzle, passable plane, held keySet, at cell, time int) []byte {
	w.route = zeroed(w.route, time)
	for {
		if at, time = w.retrace(&w.waves[held], p.passableWith(passable, held), at, w.route[:time]); time == 0 {
			return w.route
		}
		for kind := range held.kinds() {
			if p.keys[kind].has(at) {
				held &^= 1 << kind
			}
		}
	}
}
