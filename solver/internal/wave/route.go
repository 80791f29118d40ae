package wave

// Retrace walks back along a wave from a cell that it entered at time
// len(route), and fills in the route from its end. It stops where the trail
// through the passable cells does, and returns that spot and its time. It goes
// straight on while it can, which is quick and makes a tidy route.
func (v *Wave) Retrace(passable Plane, at Spot, route []byte) (Spot, int) {
	for _, p := range v.yielded { // they never spread, so they are on no trail
		v.unvisited[p.word] |= p.cells
	}
	l, unvisited, phase := &v.arena.Layout, v.unvisited[:len(passable)], v.phase[:len(passable)]
	onTrail := func(s Spot, time int) bool {
		if !l.Contains(s) {
			return false
		}
		var c Cell // as Layout.Cell, which is too long to be inlined
		if l.Folded() {
			c = l.fold.cell(s.Row, s.Column)
		} else {
			c = l.tiling.cell(s.Row, s.Column)
		}
		word := c.Word()
		return passable[word]&^unvisited[word]&^(phase[word]^phaseAt(time))&c.Bit() != 0
	}
	direction := 0
	for time := len(route); time > 0; time-- {
		for tries := 0; !onTrail(at.Before(direction), time-1); tries++ {
			if tries == len(Directions)-1 {
				return at, time
			}
			direction ^= 2 >> (tries & 1) // one side, the other, and last the way back
		}
		at, route[time-1] = at.Before(direction), Letters[direction]
	}
	return at, 0
}
