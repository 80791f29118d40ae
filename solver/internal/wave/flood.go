package wave

import "math"

// Flood grows reached through passable. It stops early and returns true on
// entering goal, which may be nil.
func (a *Arena) Flood(reached, passable, goal Plane) (met bool) {
	if a.Folded() {
		return floodFolded(a, reached, passable, goal)
	}
	return a.tiles.flood(reached, passable, goal)
}

// Joined reports whether a walk through passable leads from one set of cells to
// another, which shares none with it. Where size matters, it floods from the smaller.
func (a *Arena) Joined(some, others, passable Plane) bool {
	defer a.Rewind(a.Checkpoint())
	if !a.Folded() && some.Count() > others.Count() {
		some, others = others, some
	}
	return a.Flood(a.Clone(some), passable, others)
}

// floodFolded runs a wave from the cells of each colour.
func floodFolded(a *Arena, reached, passable, goal Plane) (met bool) {
	unvisited, phase := a.scratch[0], a.scratch[1] // the phase is of no use
	copy(unvisited, passable)
	unvisited.Remove(reached)
	if goal == nil {
		goal = nowhere[:len(reached)]
	}
	var front half
	for color := 0; color < 2 && !met; color++ {
		for i := 0; i < len(reached)/2; i += lanes {
			*(*[lanes]uint64)(front[i:]) = [lanes]uint64(reached[inPlane(i, color):])
		}
		_, hits, _ := sweep(&front, unvisited, phase, goal, color, 0, math.MaxInt)
		met = hits != 0
	}
	unvisited.Toggle(passable)
	reached.Add(unvisited)
	return met
}

var nowhere [foldSide]uint64

// flood fills a whole tile at a time.
func (t *tiler) flood(reached, passable, goal Plane) (met bool) {
	stack, across, half := t.stack[:0], t.across, t.half
	passable = passable[:len(reached)]
	spill := func(tile int, first, second uint64) {
		first &= passable[tile] &^ reached[tile]
		second &= passable[tile+half] &^ reached[tile+half]
		if first|second != 0 {
			reached[tile] |= first
			reached[tile+half] |= second
			stack = append(stack, int32(tile))
		}
	}
	for tile := t.first; tile < t.end; tile++ {
		if reached[tile]|reached[tile+half] != 0 {
			stack = append(stack, int32(tile))
		}
	}
	for len(stack) > 0 && !met {
		tile := int(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		first, second := fillTile(reached[tile], reached[tile+half], passable[tile], passable[tile+half])
		met = goal != nil && first&goal[tile]|second&goal[tile+half] != 0
		reached[tile], reached[tile+half] = first, second
		spill(tile-1, upward(second, upperCells(1)), upward(first, upperCells(0)))
		spill(tile+1, downward(second, upperCells(1)), downward(first, upperCells(0)))
		spill(tile-across, leftward(second), leftward(first))
		spill(tile+across, rightward(second), rightward(first))
	}
	t.stack = stack
	return met
}

// fillTile grows the two words of a tile through its open cells.
func fillTile(first, second, firstOpen, secondOpen uint64) (_, _ uint64) {
	for {
		second |= within(first, upperCells(0)) & secondOpen
		grown := first | within(second, upperCells(1))&firstOpen
		if grown == first {
			return first, second
		}
		first = grown
	}
}
