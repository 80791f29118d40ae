package board

import (
	"encoding/binary"
)

// This is the loop that looks at every byte of a maze. symbols_amd64.s has its twin.

// A markedRow has a bit for each of 64 cells that is not one wall symbol, and
// for each that is not one floor symbol.
type markedRow struct{ notWall, notFloor uint64 }

// markSymbolsGo fills in at least one row, from places in the text that are stride apart.
func markSymbolsGo(rows []markedRow, text []byte, stride int, wall, floor byte) {
	for row := range rows {
		cells := (*[64]byte)(text[row*stride:])
		var notWall, notFloor uint64
		for i := 56; i >= 0; i -= 8 {
			eight := binary.LittleEndian.Uint64(cells[i:])
			notWall = notWall<<8 | nonZeroBytes(eight^everyByte*uint64(wall))
			notFloor = notFloor<<8 | nonZeroBytes(eight^everyByte*uint64(floor))
		}
		rows[row] = markedRow{notWall, notFloor}
	}
}

const everyByte = 0x0101010101010101

// nonZeroBytes returns a bit for each byte of x that is not zero. The sum sets
// the top bit of each such byte, and the product gathers those bits.
func nonZeroBytes(x uint64) uint64 {
	const low7, top = everyByte * 0x7f, everyByte * 0x80
	return ((x&low7 + low7) | x) & top * 0x0002040810204081 >> 56
}
