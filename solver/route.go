package solver

import (
	"math/bits"
	"unicode/utf8"
)

// retrace walks back along a wave from a cell that it entered at time
// len(route), and fills in the route from its end. It stops where the trail
// through the passable cells does, and returns that cell and its time.
func (t *tiling) retrace(v *wave, passable plane, at cell, route []byte) (cell, int) {
	time := len(route)
	trail := func(tile int) uint64 { // the visited cells in the phase of time-1
		return passable[tile] &^ v.unvisited[tile] &^ (v.phase[tile] ^ phaseAt(time-1))
	}
	for ; time > 0; time-- {
		tile, bit := at.tile(), at.bit()
		if cells := within(bit) & trail(tile); cells != 0 {
			from := cell(tile<<6 | bits.TrailingZeros64(cells))
			route[time-1] = "U......L.R......D"[at-from+8]
			at = from
			continue
		}
		var from patch
		switch {
		case upward(bit)&trail(tile-1) != 0:
			from, route[time-1] = patch{tile - 1, upward(bit)}, 'D'
		case leftward(bit)&trail(tile-t.across) != 0:
			from, route[time-1] = patch{tile - t.across, leftward(bit)}, 'R'
		case rightward(bit)&trail(tile+t.across) != 0:
			from, route[time-1] = patch{tile + t.across, rightward(bit)}, 'L'
		case downward(bit)&trail(tile+1) != 0:
			from, route[time-1] = patch{tile + 1, downward(bit)}, 'U'
		default:
			return at, time
		}
		at = from.first()
	}
	return at, 0
}

// move returns the letter of the move between two neighbours.
func (t *tiling) move(from, to cell) byte {
	fromRow, fromColumn := t.place(from)
	toRow, toColumn := t.place(to)
	return "UL.RD"[2+2*(toRow-fromRow)+toColumn-fromColumn]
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
