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

	blocks []int32 // for a burst: the first tile of each block near the front
	listed []uint8 // by block, 1 while it is in that list, or if it is border
	stack  []int32 // for a flood: the tiles that it has still to fill
}

func (t *tiler) reset(a *Arena) {
	t.tiling, t.next = &a.tiling, a.NewPlane()
	t.listed = Zeroed(t.listed, t.half/lanes)
	for block := range t.first / lanes {
		t.listed[block], t.listed[len(t.listed)-1-block] = 1, 1
	}
}

// advance is Advance for this layout.
func (t *tiler) advance(v *Wave, now, end int) (time int, alive bool) {
	hit := false
	for now < end && len(v.patches) > 0 && !hit {
		now, hit = t.burst(v, now, end)
	}
	if hit {
		v.FindHits()
	}
	return now, len(v.patches) > 0
}

// stepPatches moves a front a tile at a time, from now until it hits a mark,
// dies or comes to the end. It is the twin of the vector kernel in burst_amd64.s,
// and the quicker of the two where a front is a few scattered cells.
func (t *tiler) stepPatches(v *Wave, now, end int) (time int, hit bool) {
	for now < end && len(v.patches) > 0 && !hit {
		color := (v.color + now) & 1
		now++
		t.spill(v, (1-2*color)*t.half, upperCells(color))
		hit = t.enter(v, (1-2*color)*t.half, upperCells(color), phaseAt(now))
	}
	return now, hit
}

// spill leaves in next the moves that cross into another tile, and adds an
// empty patch to the front for each such tile.
func (t *tiler) spill(v *Wave, flip int, upper uint64) {
	n := len(v.patches)
	front := slices.Grow(v.patches, 4*n)[:5*n]
	next, unvisited, across := t.next, v.unvisited[:len(t.next)], t.across
	// Whether a move finds a new cell cannot be predicted, so offer does not
	// branch on it.
	offer := func(word int, cells uint64) {
		cells &= unvisited[word+flip]
		next[word+flip] |= cells
		front[n] = patch{word: word}
		n += nonZero(cells)
	}
	edge := leftColumn | rightColumn | endLanes&(upper^0xffffffff00000000)
	for _, p := range front[:n] {
		if p.cells&edge != 0 {
			offer(p.word-1, upward(p.cells, upper))
			offer(p.word+1, downward(p.cells, upper))
			offer(p.word-across, leftward(p.cells))
			offer(p.word+across, rightward(p.cells))
		}
	}
	v.patches = front[:n]
}

// enter makes the moves within each tile of the front, and those that spilled into it.
func (t *tiler) enter(v *Wave, flip int, upper, stamp uint64) (hit bool) {
	front, next := v.patches, t.next
	unvisited, phase, marks := v.unvisited[:len(next)], v.phase[:len(next)], v.marks[:len(next)]
	kept, marked := 0, uint64(0)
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
	v.patches = front[:kept]
	return marked != 0
}

func nonZero(x uint64) int {
	if x != 0 {
		return 1
	}
	return 0
}
