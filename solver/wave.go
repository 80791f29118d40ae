package solver

// A wave is a breadth-first search through one plane of the visited buffer. It
// moves its whole front at once, a tile at a time.
//
// It keeps no distances. The grid is a chessboard, so the visited neighbours
// of a cell reached at time t were reached at t-1 or t+1. Those differ in bit
// 1, so that one bit per cell is enough to walk a route back.
type wave struct {
	unvisited plane // the cells that it may still enter
	phase     plane // bit 1 of the time at which each cell was entered

	// The front is a list for spread, and a plane for sweep.
	patches []patch
	front   plane
}

// phaseAt returns a word filled with the phase of a time.
func phaseAt(time int) uint64 { return -uint64(time >> 1 & 1) }

// A stepper moves the waves of one search. All use the same kernel: sweep on a
// small board with wide fronts, else spread. Both visit the same cells.
type stepper struct {
	*tiling
	sweeps  bool
	marks   plane   // the cells that a wave reports on entering
	hits    []patch // those that the last call of advance entered
	spare   plane   // where the next front is built
	touched []int32 // the tiles of spare that spread has written
	started uint64  // a bit for each wave that has its planes
}

// A sweep costs a little for every tile on the board, and a spread far more
// for each tile on the front. These are the board sizes, in tiles, at which
// they break even.
const (
	sweepNarrowTiles = 24
	sweepWideTiles   = 200
)

func (s *stepper) reset(w *workspace, narrow bool) {
	tiles := w.end - w.first
	s.tiling, s.started, s.spare = &w.tiling, 0, w.newPlane()
	s.sweeps = tiles <= sweepNarrowTiles || !narrow && tiles <= sweepWideTiles
}

// startWave returns wave i with no front, free to enter the passable cells.
func (w *workspace) startWave(i int, passable plane) *wave {
	v, s := &w.waves[i], &w.stepper
	if s.started>>i&1 == 0 {
		s.started |= 1 << i
		v.unvisited, v.phase, v.front = w.visitedPlane(i), w.newPlane(), nil
		if s.sweeps {
			v.front = w.newPlane()
		}
	} else {
		clear(v.phase)
		clear(v.front)
	}
	copy(v.unvisited, passable)
	v.patches = v.patches[:0]
	return v
}

// enter adds to the front those of the cells that the wave has not visited,
// and reports whether there were any.
func (v *wave) enter(p patch, time int) bool {
	if p.cells &= v.unvisited[p.tile]; p.cells == 0 {
		return false
	}
	v.unvisited[p.tile] &^= p.cells
	v.phase[p.tile] |= p.cells & phaseAt(time)
	if v.front != nil {
		v.front[p.tile] |= p.cells
	} else {
		v.patches = append(v.patches, p)
	}
	return true
}

// halt takes the marked cells off the front, so that the wave ends at them.
func (v *wave) halt(marks plane, hits []patch) {
	if v.front != nil {
		for _, hit := range hits {
			v.front[hit.tile] &^= hit.cells
		}
		return
	}
	for i, p := range v.patches {
		v.patches[i].cells &^= marks[p.tile]
	}
}

// advance moves a wave on from time now until it enters a marked cell, dies
// out or comes to time end. It returns the time then, and whether the wave
// still has a front.
func (s *stepper) advance(v *wave, now, end int) (time int, alive bool) {
	s.hits = s.hits[:0]
	if s.sweeps {
		return s.sweep(v, now, end)
	}
	return s.spread(v, now, end)
}
