//go:build !purego

package wave

import "slices"

// A block is four tiles of a strip, one vector. In a burst the vector kernel
// makes up to burstSteps, each over the same list of blocks: all that the front
// can get to meanwhile. That is two tiles up or down, and one to either side.

// With more than scatteredBlocks for each patch, the vectors would be mostly empty.
const scatteredBlocks = 4

// burst is stepPatches for at most burstSteps. It may notice late that the
// front has died.
func (t *tiler) burst(v *Wave, now, end int) (time int, hit bool) {
	if !hasVectors {
		return t.stepPatches(v, now, end)
	}
	t.listBlocks(v.patches, (v.color+now)&1)
	if len(t.blocks) > scatteredBlocks*len(v.patches) {
		return t.stepThin(v, now, end, 2*len(v.patches))
	}
	for _, p := range v.patches {
		t.next[p.word] |= p.cells
	}
	from := (v.color + now) & 1 * t.half
	flip, upper := t.stepFrom(v.color + now)
	time, hit = burstAVX2(&t.next[from], &v.unvisited[from], &v.phase[from], &v.marks[from], t.blocks, flip, t.across, upper, now, end)
	v.patches = t.takeFront(v.patches, (v.color+time)&1)
	return time, hit
}

//go:noescape
func burstAVX2(front, unvisited, phase, marks *uint64, blocks []int32, flip, across int, upper uint64, now, end int) (time int, hit bool)

// listBlocks finds the blocks that a front of some colour can get to in a burst.
func (t *tiler) listBlocks(front []patch, color int) {
	if all := (t.half - 2*t.first) / lanes; all <= 2*len(front) {
		t.blocks = t.blocks[:0]
		for tile := t.first; tile < t.end; tile += lanes {
			t.blocks = append(t.blocks, int32(tile))
		}
		return
	}
	blocks, listed, n := slices.Grow(t.blocks[:0], 6*len(front))[:6*len(front)], t.listed, 0
	list := func(tile int) {
		block := uint(tile) / lanes
		blocks[n] = int32(block * lanes)
		n += int(1 - listed[block])
		listed[block] = 1
	}
	for _, p := range front {
		tile := p.word - color*t.half
		list(tile - 2)
		list(tile + 2)
		list(tile - t.across - 2)
		list(tile - t.across + 2)
		list(tile + t.across - 2)
		list(tile + t.across + 2)
	}
	t.blocks = blocks[:n]
	for _, tile := range t.blocks {
		listed[uint(tile)/lanes] = 0
	}
}

// takeFront empties next, and returns its words of one colour in the memory of front.
func (t *tiler) takeFront(front []patch, color int) []patch {
	front = slices.Grow(front[:0], lanes*len(t.blocks))[:lanes*len(t.blocks)]
	n, offset := 0, color*t.half
	take := func(word int, cells uint64) {
		front[n] = patch{word, cells}
		n += nonZero(cells)
	}
	for _, tile := range t.blocks {
		word := int(tile) + offset
		block, stale := (*[lanes]uint64)(t.next[word:]), (*[lanes]uint64)(t.next[int(tile)+t.half-offset:])
		take(word, block[0])
		take(word+1, block[1])
		take(word+2, block[2])
		take(word+3, block[3])
		*block, *stale = [lanes]uint64{}, [lanes]uint64{}
	}
	return front[:n]
}
