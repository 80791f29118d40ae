package layers

import (
	"math/bits"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A rink finds where a straight slide ends, in a step or two however long it is.
type rink struct {
	across, down  stops // the cells that are not slippery: row by row, and column by column
	stride, pitch uint32
}

func newRink(blank []notes, stride int) *rink {
	pitch := len(blank) / stride
	across, down := make([]uint64, len(blank)/64+2), make([]uint64, len(blank)/64+2)
	for i := 0; i < len(blank); i += 64 {
		var word uint64
		for _, cell := range slices.Backward(blank[i:min(i+64, len(blank))]) {
			word = word<<1 | uint64(^cell&slippery/slippery)
		}
		for across[i/64] = word; word != 0; word &= word - 1 {
			at := uint32(i + bits.TrailingZeros64(word))
			turned := at%uint32(stride)*uint32(pitch) + at/uint32(stride)
			down[turned/64] |= 1 << (turned % 64)
		}
	}
	return &rink{newStops(across), newStops(down), uint32(stride), uint32(pitch)}
}

// slide notes, for each straight move from a cell, the last slippery cell on its way, or that cell.
func (r *rink) slide(from grid.Cell, lasts *[len(play.Moves)]grid.Cell) {
	at := uint32(from)
	turned := at%r.stride*r.pitch + at/r.stride
	above, below := r.down.around(turned)
	left, right := r.across.around(at)
	lasts[play.Up], lasts[play.Down] = grid.Cell(at-(turned-1-above)*r.stride), grid.Cell(at+(below-1-turned)*r.stride)
	lasts[play.Left], lasts[play.Right] = grid.Cell(left+1), grid.Cell(right-1)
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
