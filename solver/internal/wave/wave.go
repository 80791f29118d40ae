package wave

import (
	"cmp"
	"slices"
)

// A Wave is a breadth-first search through one plane of the visited buffer. It
// moves its whole front at once, a word at a time.
//
// It keeps no distances. Every move changes a cell's chessboard colour, so the
// visited neighbours of a cell reached at time t were reached at t-1 or t+1.
// Those differ in bit 1, so one bit per cell is enough to walk a route back.
type Wave struct {
	arena     *Arena
	unvisited Plane // the cells that it may still enter
	phase     Plane // bit 1 of the time at which each cell was entered
	marks     Plane // the cells that it reports on entering
	color     int   // of its front at time 0

	front   half    // in the folded layout
	patches []patch // in the tiled one
	yielded []patch // the cells that it entered, and then left to another wave
}

// phaseAt returns a word filled with the phase of a time.
func phaseAt(time int) uint64 { return -uint64(time >> 1 & 1) }

// CanEnter reports whether a cell is passable and not yet visited.
func (v *Wave) CanEnter(at Cell) bool { return v.unvisited.Has(at) }

// Admit lets the wave enter a cell that was not passable when it started.
func (v *Wave) Admit(at Cell) { v.unvisited.Set(at) }

// Enter adds a cell that the wave can enter to its front, whose colour it must have.
func (v *Wave) Enter(at Cell, time int) {
	word, bit := at.Word(), at.Bit()
	v.unvisited[word] &^= bit
	v.phase[word] |= bit & phaseAt(time)
	if v.arena.Folded() {
		v.front[inHalf(word)] |= bit
	} else {
		v.patches = append(v.patches, patch{word, bit})
	}
}

// Advance moves the wave on from time now until it enters a marked cell, dies
// out or comes to time end, which is later than now. It returns the time then,
// and whether the wave may still have a front.
func (v *Wave) Advance(now, end int) (time int, alive bool) {
	v.arena.hits = v.arena.hits[:0]
	if v.arena.Folded() {
		return advanceFolded(v, now, end)
	}
	return v.arena.tiles.advance(v, now, end)
}

// Hits yields the marked cells at which Advance stopped, until any wave of the
// arena advances again. Their order depends on the CPU, unless they are sorted.
func (v *Wave) Hits(yield func(Cell) bool) {
	for _, hit := range v.arena.hits {
		for ; hit.cells != 0; hit.cells &= hit.cells - 1 {
			if !yield(hit.first()) {
				return
			}
		}
	}
}

// SortHits puts the hits in the order of their bits.
func (v *Wave) SortHits() {
	if len(v.arena.hits) < 2 {
		return
	}
	slices.SortFunc(v.arena.hits, func(a, b patch) int { return cmp.Compare(a.word, b.word) })
	merged := v.arena.hits[:1]
	for _, hit := range v.arena.hits[1:] {
		if last := &merged[len(merged)-1]; last.word == hit.word {
			last.cells |= hit.cells
		} else {
			merged = append(merged, hit)
		}
	}
	v.arena.hits = merged
}

// FindHits makes the marked cells of a tiled wave's front its hits.
func (v *Wave) FindHits() {
	hits, n := slices.Grow(v.arena.hits[:0], len(v.patches))[:len(v.patches)], 0
	for _, p := range v.patches {
		hits[n] = patch{p.word, p.cells & v.marks[p.word]}
		n += nonZero(hits[n].cells)
	}
	v.arena.hits = hits[:n]
}

// YieldTo takes off a tiled wave's front the cells that another has visited.
// The other must be free to enter whatever this one is.
func (v *Wave) YieldTo(other *Wave) {
	kept := v.patches[:0]
	for _, p := range v.patches {
		own := p.cells & other.unvisited[p.word]
		if own != p.cells {
			v.yielded = append(v.yielded, patch{p.word, p.cells &^ own})
			v.arena.Spend(patchBytes)
		}
		if own != 0 {
			kept = append(kept, patch{p.word, own})
		}
	}
	v.patches = kept
}

// patchBytes is what a patch costs in a list that grows.
const patchBytes = 32

// AddVisited adds to p the cells that the wave has visited, of those that it started with.
func (v *Wave) AddVisited(p, passable Plane) {
	v.unvisited.Toggle(passable)
	p.Add(v.unvisited)
	v.unvisited.Toggle(passable)
}

// Halt takes the hits off the front, so that the wave ends at them.
func (v *Wave) Halt() {
	if v.arena.Folded() {
		for _, hit := range v.arena.hits {
			v.front[inHalf(hit.word)] &^= hit.cells
		}
		return
	}
	for i, p := range v.patches {
		v.patches[i].cells &^= v.marks[p.word]
	}
}

// SpareWave is the wave that a search of key sets starts last, if at all. Until
// then, it is free for other uses.
const SpareWave = Waves - 1

// Measure reports how far the marked cells are from the nearest source of each
// colour, since a wave's front has only one, if that is under a limit. It uses
// the spare wave.
func Measure(a *Arena, sources, passable, marks Plane, limit int, report func(at Cell, moves int)) {
	for color := range 2 {
		v, alive := a.StartWave(SpareWave, passable, marks, color), false
		for at := range sources.Cells {
			if a.Color(at) == color && v.CanEnter(at) {
				v.Enter(at, 0)
				alive = true
			}
			if marks.Has(at) {
				report(at, 0)
			}
		}
		for time := 0; alive && time < limit; {
			time, alive = v.Advance(time, limit)
			for at := range v.Hits {
				report(at, time)
			}
		}
	}
}
