//go:build !purego

package wave

import (
	"math/bits"
	"slices"
)

// A block is four tiles of a strip, one vector. In a burst the vector kernel
// makes up to burstSteps, each over the same list of blocks: all that the front
// can get to meanwhile. That is a tile up or down, and half of one to the side.

// burst is stepPatches that goes on until the front is thin. It may notice late that it has died.
func (t *tiler) burst(v *Wave, now, end int) (time int, hit bool) {
	if !hasVectors {
		return t.stepPatches(v, now, end)
	}
	low, high := t.putFront(v.patches, (v.color+now)&1)
	for wide := true; wide && now < end && !hit; wide = len(t.blocks) > t.thin/2 {
		t.listBlocks(low, high)
		from := (v.color + now) & 1 * t.half
		flip, upper := t.stepFrom(v.color + now)
		var occupied int
		now, hit, occupied = burstAVX2(&t.next[from], &v.unvisited[from], &v.phase[from], &v.marks[from],
			t.blocks, &t.outline[0], flip, t.across, upper, now, min(end, now+burstSteps), v.arena.stamps)
		if t.blocks = t.blocks[:occupied]; occupied > 0 {
			low, high = int(t.blocks[0]), int(t.blocks[occupied-1])+lanes-1
		}
	}
	v.patches = t.takeFront(v.patches, (v.color+now)&1)
	return now, hit
}

// burstAVX2 leaves only the last front in its plane. It outlines that, and keeps in the list the blocks that have some.
//
//go:noescape
func burstAVX2(front, unvisited, phase, marks *uint64, blocks []int32, outline *uint8, flip, across int, upper uint64, now, end, stamps int) (time int, hit bool, occupied int)

// putFront moves a front of some colour into next, and returns its first and last tile.
func (t *tiler) putFront(front []patch, color int) (low, high int) {
	low = t.end
	for _, p := range front {
		tile := p.word - color*t.half
		t.next[p.word] |= p.cells
		t.outline[tile], low, high = 0xff, min(low, tile), max(high, tile)
	}
	return low, high
}

// listBlocks finds, in rising order, those that are near the outline, which lies between two tiles.
func (t *tiler) listBlocks(low, high int) {
	low, end := max(t.first, (low-t.across-1)&^(lanes-1)), min(t.end, high+t.across+2)
	t.blocks = t.blocks[:listBlocksAVX2(&t.blocks[:1][0], &t.outline[0], low, end, t.across, &placesOfBits)]
	for len(t.blocks) > 0 && int(t.blocks[len(t.blocks)-1]) >= t.end { // it takes eight at a time
		t.blocks = t.blocks[:len(t.blocks)-1]
	}
}

//go:noescape
func listBlocksAVX2(blocks *int32, outline *uint8, tile, end, across int, places *[256][8]uint8) (n int)

// placesOfBits lists, for each byte, the first tiles of the blocks whose bits are 0.
var placesOfBits = func() (places [256][8]uint8) {
	for set := range places {
		for i, rest := 0, ^uint8(set); rest != 0; i, rest = i+1, rest&(rest-1) {
			places[set][i] = uint8(lanes * bits.TrailingZeros8(rest))
		}
	}
	return places
}()

// takeFront empties next and the outline, and returns the words of one colour in the memory of front.
func (t *tiler) takeFront(front []patch, color int) []patch {
	front = slices.Grow(front[:0], lanes*len(t.blocks))[:lanes*len(t.blocks)]
	n, offset := 0, color*t.half
	take := func(word int, cells uint64) {
		front[n] = patch{word, cells}
		n += nonZero(cells)
	}
	for _, tile := range t.blocks {
		word := int(tile) + offset
		block := (*[lanes]uint64)(t.next[word:])
		take(word, block[0])
		take(word+1, block[1])
		take(word+2, block[2])
		take(word+3, block[3])
		*block, *(*[lanes]uint8)(t.outline[tile:]) = [lanes]uint64{}, [lanes]uint8{}
	}
	return front[:n]
}
