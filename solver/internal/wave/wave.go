package wave

import "math"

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
}

// phaseAt returns a word filled with the phase of a time.
func phaseAt(time int) uint64 { return -uint64(time >> 1 & 1) }

// CanEnter reports whether a cell is passable and not yet visited.
func (v *Wave) CanEnter(at Cell) bool { return v.unvisited.Has(at) }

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
// arena advances again.
func (v *Wave) Hits(yield func(Cell) bool) {
	for _, hit := range v.arena.hits {
		for ; hit.cells != 0; hit.cells &= hit.cells - 1 {
			if !yield(hit.first()) {
				return
			}
		}
	}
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

// Measure reports how far the sources and the marked cells are from the nearest
// source of each colour, since a wave's front has only one. It uses wave 0.
func Measure(a *Arena, sources, passable, marks Plane, report func(at Cell, moves int32)) {
	for color := range 2 {
		v, alive := a.StartWave(0, passable, marks, color), false
		for at := range sources.Cells {
			if a.Color(at) != color {
				continue
			}
			if v.CanEnter(at) {
				v.Enter(at, 0)
				alive = true
			}
			report(at, 0)
		}
		for time := 0; alive; {
			time, alive = v.Advance(time, math.MaxInt)
			for at := range v.Hits {
				report(at, int32(time))
			}
		}
	}
}
