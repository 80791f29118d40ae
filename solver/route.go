package solver

import "unicode/utf8"

// retrace walks back along a wave from a cell that it entered at time
// len(route), and fills in the route from its end. It stops where the trail
// through the passable cells does, and returns that spot and its time. It goes
// straight on while it can, which is quick and makes a tidy route.
func (l *layout) retrace(v *wave, passable plane, at spot, route []byte) (spot, int) {
	unvisited, phase := v.unvisited[:len(passable)], v.phase[:len(passable)]
	onTrail := func(s spot, time int) bool {
		if !l.contains(s) {
			return false
		}
		c := l.cell(s.row, s.column)
		word := c.word()
		return passable[word]&^unvisited[word]&^(phase[word]^phaseAt(time))&c.bit() != 0
	}
	direction := 0
	for time := len(route); time > 0; time-- {
		for tries := 0; !onTrail(at.before(direction), time-1); tries++ {
			if tries == len(directions)-1 {
				return at, time
			}
			direction ^= 2 >> (tries & 1) // one side, the other, and last the way back
		}
		at, route[time-1] = at.before(direction), directionLetters[direction]
	}
	return at, 0
}

// keyOrder replays a route, and lists every key that it picks up, needed or not.
func (b *board) keyOrder(route []byte) string {
	var offsets [32]int // by the low bits of a move's letter
	offsets['U'&31], offsets['D'&31], offsets['L'&31], offsets['R'&31] = -b.width-1, b.width+1, -1, 1

	order, lying := make([]byte, 0, maxKinds*utf8.UTFMax), uint64(b.keysPresent)<<roleKey
	row, column := b.place(b.start)
	at := row*(b.width+1) + column
	for _, move := range route {
		at += offsets[move&31]
		if r := b.byteRoles[b.grid[at]]; lying>>(r&63)&1 != 0 {
			order = utf8.AppendRune(order, b.keys[r-roleKey])
			if lying &^= 1 << r; lying == 0 {
				break
			}
		}
	}
	return string(order)
}
