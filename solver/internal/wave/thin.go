package wave

import "slices"

// thinPatches is the most patches that a front has in a single passage.
const thinPatches = 2

// stepThin is stepPatches for a front of scattered cells, as in long passages.
// It moves each patch in place, and stops once there are more than some number.
func (t *tiler) stepThin(v *Wave, now, end, most int) (time int, hit bool) {
	n, front := len(v.patches), slices.Grow(v.patches, 5*most)[:5*most]
	unvisited := v.unvisited
	phase, marks := v.phase[:len(unvisited)], v.marks[:len(unvisited)]
	flip, upper := t.stepFrom(v.color + now)
	marked := uint64(0)
	enter := func(word int, cells uint64) patch {
		unvisited[word] ^= cells
		phase[word] |= cells & phaseAt(now)
		marked |= cells & marks[word]
		return patch{word, cells}
	}
	spill := func(word int, cells uint64) {
		cells &= unvisited[word]
		if cells != 0 {
			front[n] = enter(word, cells)
			n++
		}
	}
	for now < end && marked == 0 && n > 0 && n <= most {
		now++
		for i := n - 1; i >= 0; i-- {
			word, cells := front[i].word+flip, front[i].cells
			if cells&edges(upper) != 0 {
				spill(word-1, upward(cells, upper))
				spill(word+1, downward(cells, upper))
				spill(word-t.across, leftward(cells))
				spill(word+t.across, rightward(cells))
			}
			cells = within(cells, upper) & unvisited[word]
			if cells != 0 {
				front[i] = enter(word, cells)
			} else {
				n--
				front[i] = front[n]
			}
		}
		flip, upper = -flip, ^upper
	}
	v.patches = front[:n]
	return now, marked != 0
}
