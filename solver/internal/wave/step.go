package wave

import (
	"slices"
)

// A tiler moves the waves of the tiled layout. A front is a list of patches,
// and work goes only to the tiles around it, so a whole wave costs time in
// proportion to the cells, whatever the shape of the maze.
type tiler struct {
	*tiling
	next Plane // where a step builds the next front; empty in between

	outline []uint8 // for a burst: by tile, a bit for each 2 rows by 8 columns that have some of the front
	blocks  []int32 // the first tile of each block near it
	thin    int     // the most patches that are quicker to move one by one
	stack   []int32 // for a flood: the tiles that it has still to fill
}

func (t *tiler) reset(a *Arena) {
	const overrun = 8 * lanes // blocks are listed eight at a time
	t.tiling, t.next = &a.tiling, a.NewPlane()
	t.outline, t.blocks = Zeroed(t.outline, t.half+overrun), slices.Grow(t.blocks[:0], (t.half+overrun)/lanes)
	t.thin = max(thinPatches, t.half/tilesPerPatch)
}

// Looking at the outline of tilesPerPatch takes as long as moving a patch for a burst.
const tilesPerPatch = 1024

// burstSteps is how many steps a wave makes in one way before it chooses again.
const burstSteps = tileRows

// advance is Advance for this layout.
func (t *tiler) advance(v *Wave, now, end int) (time int, alive bool) {
	hit := false
	for now < end && len(v.patches) > 0 && !hit {
		if len(v.patches) <= t.thin {
			now, hit = t.stepThin(v, now, end, t.thin)
		} else {
			now, hit = t.burst(v, now, end)
		}
	}
	if hit {
		v.FindHits()
	}
	return now, len(v.patches) > 0
}

// stepPatches moves a front a tile at a time, from now until it hits a mark,
// dies, comes to the end or has made burstSteps. It is the twin of the vector kernel in burst_amd64.s.
func (t *tiler) stepPatches(v *Wave, now, end int) (time int, hit bool) {
	front, next, across := v.patches, t.next, t.across
	unvisited, phase, marks := v.unvisited[:len(next)], v.phase[:len(next)], v.marks[:len(next)]
	flip, upper := t.stepFrom(v.color + now)
	marked, end := uint64(0), min(end, now+burstSteps)
	for now < end && len(front) > 0 && marked == 0 {
		now++
		n := len(front)
		if cap(front) < 5*n {
			front = slices.Grow(front, 4*n)
		}
		// A move into another tile waits in next, with an empty patch to fetch it.
		// Whether it finds a new cell cannot be predicted, so spill does not branch.
		spill := func(word int, cells uint64) {
			cells &= unvisited[word+flip]
			next[word+flip] |= cells
			front[:n+1][n] = patch{word: word}
			n += nonZero(cells)
		}
		for _, p := range front {
			spill(p.word-1, upward(p.cells, upper))
			spill(p.word+1, downward(p.cells, upper))
			spill(p.word-across, leftward(p.cells))
			spill(p.word+across, rightward(p.cells))
		}

		front = front[:n]
		kept, stamp := 0, phaseAt(now)
		for _, p := range front {
			word := p.word + flip
			cells := (within(p.cells, upper) | next[word]) & unvisited[word]
			next[word] = 0
			unvisited[word] ^= cells
			phase[word] |= cells & stamp
			marked |= cells & marks[word]
			front[kept] = patch{word, cells}
			kept += nonZero(cells)
		}
		front, flip, upper = front[:kept], -flip, ^upper
	}
	v.patches = front
	return now, marked != 0
}

func nonZero(x uint64) int {
	if x != 0 {
		return 1
	}
	return 0
}
