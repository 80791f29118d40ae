package solver

// sweep is advance for a wide front on a small board. It steps every tile,
// on the front or not, which needs no list and suits vector instructions.
func (s *stepper) sweep(v *wave, now, end int) (time int, alive bool) {
	next, front, hit := s.spare, v.front, false
	for alive = true; now < end && alive && !hit; next, front = front, next {
		now++
		alive, hit = sweepTiles(s.tiling, next, front, v.unvisited, v.phase, s.marks, phaseAt(now))
	}
	s.spare, v.front = next, front
	if hit {
		marks := s.marks[:s.end]
		for tile := s.first; tile < len(marks); tile++ {
			if cells := front[tile] & marks[tile]; cells != 0 {
				s.hits = append(s.hits, patch{tile, cells})
			}
		}
	}
	return now, alive
}

// sweepTilesGo makes one step from front into next. It reports whether that
// entered any cell, and any marked cell. sweep_amd64.s is its twin.
func sweepTilesGo(t *tiling, next, front, unvisited, phase, marks plane, stamp uint64) (alive, hit bool) {
	var entered, marked uint64
	for tile := t.first; tile < t.end; tile++ {
		cells := front.beside(tile, t.across) & unvisited[tile]
		next[tile] = cells
		unvisited[tile] ^= cells
		phase[tile] |= cells & stamp
		entered |= cells
		marked |= cells & marks[tile]
	}
	return entered != 0, marked != 0
}
