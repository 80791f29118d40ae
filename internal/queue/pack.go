package queue

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"unsafe"
)

// NATS writes, syncs, hashes and copies every byte, and a maze is nearly all
// wall and floor. So a frame packs it into about a bit per cell:
//
//	packed = length floor wall bitmap { gap byte }
//
// The bitmap has a bit for each byte of the maze, set for wall. Each pair then
// gives a byte that is neither, and how far it is past the last. length and
// gap are uvarints. A general compressor costs more time than it saves.

const everyByte = 0x0101010101010101

// differing returns a bit for each of eight bytes that is not the same in a and b.
func differing(a, b uint64) uint64 {
	const low7, top = everyByte * 0x7f, everyByte * 0x80
	x := a ^ b
	return ((x&low7 + low7) | x) & top * 0x0002040810204081 >> 56
}

// sortBlock returns a bit for each byte that is wall, and for each that is not floor either.
func sortBlock(block *[64]byte, floor, wall byte) (walls, others uint64) {
	allFloor, allWall := everyByte*uint64(floor), everyByte*uint64(wall)
	for i := 56; i >= 0; i -= 8 {
		eight := binary.LittleEndian.Uint64(block[i:])
		walls, others = walls<<8|differing(eight, allWall), others<<8|differing(eight, allFloor)
	}
	return ^walls, others & walls
}

// pack appends a packed maze to dst. It gives up once that is no shorter.
func pack(dst []byte, maze string, floor, wall byte) (packed []byte, shorter bool) {
	text := unsafe.Slice(unsafe.StringData(maze), len(maze)) // read only
	limit := len(dst) + len(text)
	dst = append(binary.AppendUvarint(dst, uint64(len(text))), floor, wall)
	bitmap, last := len(dst), 0
	dst = append(dst, make([]byte, (len(text)+7)/8)...)

	for at := 0; at < len(text) && len(dst) < limit; at += 64 {
		var walls, others uint64
		if rest := text[at:]; len(rest) >= 64 {
			walls, others = sortBlock((*[64]byte)(rest), floor, wall)
			binary.LittleEndian.PutUint64(dst[bitmap+at/8:], walls)
		} else {
			var block [64]byte
			copy(block[:], rest)
			walls, others = sortBlock(&block, floor, wall)
			others &= 1<<len(rest) - 1
			copy(dst[bitmap+at/8:][:(len(rest)+7)/8], binary.LittleEndian.AppendUint64(block[:0], walls))
		}
		for ; others != 0; others &= others - 1 {
			i := at + bits.TrailingZeros64(others)
			dst, last = append(binary.AppendUvarint(dst, uint64(i-last)), text[i]), i
		}
	}
	return dst, len(dst) < limit
}

// spread has, for each byte of a bitmap, a word with 1 in the byte of each set bit.
var spread = sync.OnceValue(func() (words *[256]uint64) {
	words = new([256]uint64)
	for set := range words {
		for i := range 8 {
			words[set] |= uint64(set>>i&1) << (8 * i)
		}
	}
	return words
})

// unpack trusts nothing, and makes at most eight times what it is given.
func unpack(packed []byte) (maze string, ok bool) {
	length, width := binary.Uvarint(packed)
	if width <= 0 || length == 0 || length > maxFrameBytes || uint64(len(packed)-width) < 2+(length+7)/8 {
		return "", false
	}
	floor, wall, rest := packed[width], packed[width+1], packed[width+2:]
	bitmap, rest := rest[:(length+7)/8], rest[(length+7)/8:]

	text, words := make([]byte, 8*len(bitmap)), spread()
	for i, set := range bitmap {
		binary.LittleEndian.PutUint64(text[8*i:], everyByte*uint64(floor)^words[set]*uint64(floor^wall))
	}
	for at := uint64(0); len(rest) > 0; rest = rest[width+1:] {
		var gap uint64
		if gap, width = binary.Uvarint(rest); width <= 0 || width == len(rest) || gap >= length-at {
			return "", false
		}
		at += gap
		text[at] = rest[width]
	}
	return unsafe.String(&text[0], length), true // nothing else has the bytes
}
