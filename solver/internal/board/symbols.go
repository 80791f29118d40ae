package board

import "encoding/binary"

// This is the loop that looks at every byte of a maze. symbols_amd64.s has its twin.

// markSymbolsGo takes from 1 to 64 rows of 64 cells, from places in the text that are stride
// apart. Of the cells that are inside, it gives each row a bit for those that are not one wall
// symbol, and for the rest, which are not one floor symbol either. It returns the rows that have any of those.
func markSymbolsGo(ground []uint64, rest *[64]uint64, text []byte, stride int, inside uint64, wall, floor byte) (rows uint64) {
	for row := range ground {
		cells := (*[64]byte)(text[row*stride:])
		var notWall, notFloor uint64
		for i := 56; i >= 0; i -= 8 {
			eight := binary.LittleEndian.Uint64(cells[i:])
			notWall = notWall<<8 | nonZeroBytes(eight^everyByte*uint64(wall))
			notFloor = notFloor<<8 | nonZeroBytes(eight^everyByte*uint64(floor))
		}
		ground[row], rest[row] = notWall&inside, notWall&inside&notFloor
		rows |= min(rest[row], 1) << row
	}
	return rows
}

const everyByte = 0x0101010101010101

// nonZeroBytes returns a bit for each byte of x that is not zero. The sum sets
// the top bit of each such byte, and the product gathers those bits.
func nonZeroBytes(x uint64) uint64 {
	const low7, top = everyByte * 0x7f, everyByte * 0x80
	return ((x&low7 + low7) | x) & top * 0x0002040810204081 >> 56
}
