package solver

// spread is advance for a front that covers little of the board. It keeps a
// list of the tiles on the front, so a step costs what the front is long and a
// whole wave costs time in proportion to the cells, whatever the shape.
func (s *stepper) spread(v *wave, now, end int) (time int, alive bool) {
	front, next, across := v.patches, s.spare, s.across
	unvisited, phase, marks := v.unvisited[:len(next)], v.phase[:len(next)], s.marks[:len(next)]

	for now < end && len(front) > 0 && len(s.hits) == 0 {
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
			offer(p.tile, within(p.cells))
			offer(p.tile-1, upward(p.cells))
			offer(p.tile+1, downward(p.cells))
			offer(p.tile-across, leftward(p.cells))
			offer(p.tile+across, rightward(p.cells))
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
				s.hits = append(s.hits, patch{tile, hit})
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
