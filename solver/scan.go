package solver

import (
	"encoding/binary"
	"unicode/utf8"
)

// These are the loops that look at every byte of a maze. scan_amd64.s has
// their twins.

// A sortedRow has a bit for each of 64 cells that is not one wall symbol, and
// for each that is not one floor symbol.
type sortedRow struct{ notWall, notFloor uint64 }

// sortRowsGo fills in at least one row, from places in a grid that are stride apart.
func sortRowsGo(rows []sortedRow, grid []byte, stride int, wall, floor byte) {
	for row := range rows {
		cells := (*[64]byte)(grid[row*stride:])
		var notWall, notFloor uint64
		for i := 56; i >= 0; i -= 8 {
			eight := binary.LittleEndian.Uint64(cells[i:])
			notWall = notWall<<8 | nonZeroBytes(eight^everyByte*uint64(wall))
			notFloor = notFloor<<8 | nonZeroBytes(eight^everyByte*uint64(floor))
		}
		rows[row] = sortedRow{notWall, notFloor}
	}
}

const everyByte = 0x0101010101010101

// nonZeroBytes returns a bit for each byte of x that is not zero. The sum sets
// the top bit of each such byte, and the product gathers those bits.
func nonZeroBytes(x uint64) uint64 {
	const low7, top = everyByte * 0x7f, everyByte * 0x80
	return ((x&low7 + low7) | x) & top * 0x0002040810204081 >> 56
}

// An asciiSet is a set of ASCII characters, in a form for each kind of CPU.
type asciiSet struct {
	byLowHalf [16]byte // a bit for each high half
	members   [256]byte
}

func (s *asciiSet) add(symbol rune) {
	if symbol < utf8.RuneSelf {
		s.byLowHalf[symbol&15] |= 1 << (symbol >> 4)
		s.members[symbol] = 1
	}
}

// holdsAllGo reports whether every byte of text is in the set.
func (s *asciiSet) holdsAllGo(text string) bool {
	all, in := byte(1), &s.members
	for ; len(text) >= 4; text = text[4:] {
		all &= in[text[0]] & in[text[1]] & in[text[2]] & in[text[3]]
	}
	for i := range len(text) {
		all &= in[text[i]]
	}
	return all != 0
}
