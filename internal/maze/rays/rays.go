// Package rays finds how far one gets in a straight line before some cell stops
// it, in a step or two however far that is. The stops are kept as bits, both row
// by row and column by column.
package rays

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// The directions, numbered as the straight moves are.
const (
	up = iota
	down
	left
	right
	directions
)

// Rays has the stops of a grid.
type Rays struct {
	across, down  stops
	stride, pitch uint32
}

// New takes a byte for each cell of a grid. Those that lack the bit passes are
// the stops, as all of the border must be.
func New[B ~uint8](cells []B, passes B, stride int) *Rays {
	r := &Rays{stride: uint32(stride), pitch: uint32(len(cells) / stride)}
	byRow, byColumn, shift := make([]uint64, len(cells)/64+2), make([]uint64, len(cells)/64+2), bits.TrailingZeros8(uint8(passes))&7
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), len(cells))
	for i := 0; i < len(cells); i += 64 {
		word := stopsIn(bytes[i:], shift)
		for byRow[i/64] = word; word != 0; word &= word - 1 {
			turned := r.turn(uint32(i + bits.TrailingZeros64(word)))
			byColumn[turned/64] |= 1 << (turned % 64)
		}
	}
	r.across, r.down = newStops(byRow), newStops(byColumn)
	return r
}

// stopsIn has a bit for each of the first 64 cells that lacks some bit. It gathers eight with one multiplication.
func stopsIn(cells []byte, bit int) (word uint64) {
	var padded [64]byte
	n := copy(padded[:], cells)
	for i := 0; i < len(padded); i += 8 {
		word |= (^binary.LittleEndian.Uint64(padded[i:]) >> bit & 0x0101010101010101 * 0x0102040810204080 >> 56) << i
	}
	return word << (64 - n) >> (64 - n)
}

func (r *Rays) turn(at uint32) uint32 { return at%r.stride*r.pitch + at/r.stride }

// Length returns how many cells lie between a cell and the next stop in some direction.
func (r *Rays) Length(from grid.Cell, direction int) int32 {
	at, line := uint32(from), &r.across
	if direction <= down {
		at, line = r.turn(at), &r.down
	}
	if direction == up || direction == left {
		return int32(at - 1 - line.before(at))
	}
	return int32(line.after(at) - 1 - at)
}

// Lasts notes, for each direction from a cell, the last cell before the next stop. That may be the same cell.
func (r *Rays) Lasts(from grid.Cell, lasts *[directions]grid.Cell) {
	at := uint32(from)
	turned := r.turn(at)
	above, below := r.down.around(turned)
	before, after := r.across.around(at)
	lasts[up], lasts[down] = grid.Cell(at-(turned-1-above)*r.stride), grid.Cell(at+(below-1-turned)*r.stride)
	lasts[left], lasts[right] = grid.Cell(before+1), grid.Cell(after-1)
}

// stops is a set of numbers, with another of its words that are not empty.
type stops struct {
	words []uint64
	upper *stops
}

func newStops(words []uint64) stops {
	if len(words) == 1 {
		return stops{words: words}
	}
	upper := make([]uint64, len(words)/64+1)
	for i, word := range words {
		upper[i/64] |= min(word, 1) << (i % 64)
	}
	return stops{words, new(newStops(upper))}
}

// around returns the previous number and the next, which must exist. Most lie
// within 64, and are found with no branch on where the words part.
func (s *stops) around(n uint32) (before, after uint32) {
	i, shift := n/64, n%64
	lower, higher := s.words[i]<<1<<(63-shift)|s.words[max(i, 1)-1]>>shift, s.words[i]>>1>>shift|s.words[i+1]<<(63-shift)
	if lower == 0 || higher == 0 {
		return s.before(n), s.after(n)
	}
	return n - 1 - uint32(bits.LeadingZeros64(lower)), n + 1 + uint32(bits.TrailingZeros64(higher))
}

// after returns the next number, which must exist.
func (s *stops) after(n uint32) uint32 {
	i, word := n/64, s.words[n/64]&(^uint64(1)<<(n%64))
	if word == 0 {
		i = s.upper.after(i)
		word = s.words[i]
	}
	return i*64 + uint32(bits.TrailingZeros64(word))
}

// before returns the previous number, which must exist.
func (s *stops) before(n uint32) uint32 {
	i, word := n/64, s.words[n/64]&(1<<(n%64)-1)
	if word == 0 {
		i = s.upper.before(i)
		word = s.words[i]
	}
	return i*64 + uint32(bits.Len64(word)-1)
}
