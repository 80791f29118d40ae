package solver

import "math"

// A wave is a breadth-first search through one plane of the visited buffer. It
// moves its whole front at once, a word at a time.
//
// It keeps no distances. Every move changes a cell's chessboard colour, so the
// visited neighbours of a cell reached at time t were reached at t-1 or t+1.
// Those differ in bit 1, so one bit per cell is enough to walk a route back.
type wave struct {
	unvisited plane // the cells that it may still enter
	phase     plane // bit 1 of the time at which each cell was entered
	marks     plane // the cells that it reports on entering
	color     int   // of its front at time 0

	front   half    // in the folded layout
	patches []patch // in the tiled one
}

// phaseAt returns a word filled with the phase of a time.
func phaseAt(time int) uint64 { return -uint64(time >> 1 & 1) }

// A stepper moves the waves of one search.
type stepper struct {
	*layout
	hits    []patch // the marked cells that the last call of advance entered
	started uint64  // a bit for each wave that has its planes

	spare   plane   // where advanceTiled builds the next front
	touched []int32 // the tiles of spare that it has written
}

func (s *stepper) reset(w *workspace) {
	s.layout, s.started, s.spare = &w.layout, 0, w.newPlane()
}

// startWave returns wave i with no front, free to enter the passable cells.
func (w *workspace) startWave(i int, passable, marks plane, color int) *wave {
	v, s := &w.waves[i], &w.stepper
	if s.started>>i&1 == 0 {
		s.started |= 1 << i
		v.unvisited, v.phase = w.visitedPlane(i), w.newPlane()
	} else {
		clear(v.phase)
	}
	copy(v.unvisited, passable)
	v.marks, v.color, v.front, v.patches = marks, color, half{}, v.patches[:0]
	return v
}

// enter adds to a wave's front those of the cells that it has not visited, and
// reports whether there were any. They must have the front's colour.
func (s *stepper) enter(v *wave, p patch, time int) bool {
	if p.cells &= v.unvisited[p.word]; p.cells == 0 {
		return false
	}
	v.unvisited[p.word] &^= p.cells
	v.phase[p.word] |= p.cells & phaseAt(time)
	if s.folded() {
		v.front[inHalf(p.word)] |= p.cells
	} else {
		v.patches = append(v.patches, p)
	}
	return true
}

// halt takes the hits off a wave's front, so that it ends at them.
func (s *stepper) halt(v *wave) {
	if s.folded() {
		for _, hit := range s.hits {
			v.front[inHalf(hit.word)] &^= hit.cells
		}
		return
	}
	for i, p := range v.patches {
		v.patches[i].cells &^= v.marks[p.word]
	}
}

// advance moves a wave on from time now until it enters a marked cell, dies
// out or comes to time end, which is later than now. It returns the time then,
// and whether the wave may still have a front.
func (s *stepper) advance(v *wave, now, end int) (time int, alive bool) {
	s.hits = s.hits[:0]
	if s.folded() {
		return s.advanceFolded(v, now, end)
	}
	return s.advanceTiled(v, now, end)
}

// hitCells yields the cells of the hits.
func (s *stepper) hitCells(yield func(cell) bool) {
	for _, hit := range s.hits {
		for ; hit.cells != 0; hit.cells &= hit.cells - 1 {
			if !yield(hit.first()) {
				return
			}
		}
	}
}

// farAway is the distance to what cannot be reached. It leaves room for sums.
const farAway = math.MaxInt32 / 2

// measure reports how far the sources and the marked cells are from the nearest
// source of each colour, since a wave's front has only one.
func (w *workspace) measure(sources, passable, marks plane, report func(at cell, moves int32)) {
	s := &w.stepper
	for color := range 2 {
		v, alive := w.startWave(0, passable, marks, color), false
		for at := range sources.cells {
			if w.color(at) == color {
				alive = s.enter(v, at.patch(), 0) || alive
				report(at, 0)
			}
		}
		for time := 0; alive; {
			time, alive = s.advance(v, time, math.MaxInt)
			for at := range s.hitCells {
				report(at, int32(time))
			}
		}
	}
}
