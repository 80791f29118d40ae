package wave

// In the tiled layout a word is a tile of 8×8 cells, with a byte per row and
// the leftmost cell in the low bit. A front runs diagonally, so it has up to
// eight cells in a tile, where it would have one or two in 64 cells of a row.
// Work goes only to the tiles that a front is in, so a whole wave costs time in
// proportion to the cells, whatever the shape of the maze.
//
// Tiles run down the maze in strips eight columns wide, and the strips run
// left to right. Each strip ends in at least one empty row and the plane has
// an empty border at both ends, so no move needs a bounds test of its own.

const (
	leftColumn  = 0x0101010101010101
	rightColumn = 0x8080808080808080
)

// within returns where one move leads from some cells without leaving the tile.
func within(cells uint64) uint64 {
	return cells<<8 | cells>>8 | cells<<1&^leftColumn | cells>>1&^rightColumn
}

// These return where one move leads from some cells in the next tile that way.
func upward(cells uint64) uint64    { return cells << 56 }
func downward(cells uint64) uint64  { return cells >> 56 }
func leftward(cells uint64) uint64  { return cells << 7 & rightColumn }
func rightward(cells uint64) uint64 { return cells >> 7 & leftColumn }

// A tiler has the scratch space of the waves and floods in this layout.
type tiler struct {
	next    Plane   // where a step builds the next front; empty between steps
	touched []int32 // the tiles of next that it has written
	stack   []int   // the tiles that a flood has still to fill
}

// advance is Advance for this layout. The front is a list of patches.
func (s *tiler) advance(v *Wave, now, end int) (time int, alive bool) {
	front, next, across := v.patches, s.next, v.arena.across
	unvisited, phase, marks := v.unvisited[:len(next)], v.phase[:len(next)], v.marks[:len(next)]

	for now < end && len(front) > 0 && len(v.arena.hits) == 0 {
		now++
		if len(s.touched) < 5*len(front) {
			s.touched = make([]int32, 10*len(front))
		}
		touched, n := s.touched, 0
		// Whether a move finds a new cell cannot be predicted, so offer does
		// not branch on it.
		offer := func(tile int, cells uint64) {
			cells &= unvisited[tile]
			next[tile] |= cells
			touched[n] = int32(tile)
			n += nonZero(cells)
		}
		for _, p := range front {
			offer(p.word, within(p.cells))
			offer(p.word-1, upward(p.cells))
			offer(p.word+1, downward(p.cells))
			offer(p.word-across, leftward(p.cells))
			offer(p.word+across, rightward(p.cells))
		}

		if cap(front) < n {
			front = make([]patch, 2*n)
		}
		front = front[:n]
		kept, stamp := 0, phaseAt(now)
		for _, t := range touched[:n] {
			tile := int(t)
			cells := next[tile] // empty when a tile comes up again
			next[tile] = 0
			unvisited[tile] &^= cells
			phase[tile] |= cells & stamp
			front[kept] = patch{tile, cells}
			kept += nonZero(cells)
			if hit := cells & marks[tile]; hit != 0 {
				v.arena.hits = append(v.arena.hits, patch{tile, hit})
			}
		}
		front = front[:kept]
	}
	v.patches = front
	return now, len(front) > 0
}

func nonZero(x uint64) int {
	if x != 0 {
		return 1
	}
	return 0
}

// flood is Flood for this layout. It fills a whole tile at a time.
func (s *tiler) flood(l *Layout, reached, passable, goal Plane) (met bool) {
	stack, across := s.stack[:0], l.across
	spill := func(tile int, cells uint64) {
		if cells &= passable[tile] &^ reached[tile]; cells != 0 {
			reached[tile] |= cells
			stack = append(stack, tile)
		}
	}
	for tile := l.first; tile < l.end; tile++ {
		if passable[tile]&^reached[tile] != 0 {
			spill(tile, l.Beside(reached, tile))
		}
	}
	for len(stack) > 0 && !met {
		tile := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		cells, open := reached[tile], passable[tile]
		for before := uint64(0); cells != before; {
			before = cells
			cells |= within(cells) & open
			cells |= within(cells) & open
		}
		reached[tile] = cells
		met = goal != nil && cells&goal[tile] != 0
		spill(tile-1, upward(cells))
		spill(tile+1, downward(cells))
		spill(tile-across, leftward(cells))
		spill(tile+across, rightward(cells))
	}
	s.stack = stack
	return met
}
