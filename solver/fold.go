package solver

import (
	"math"
	"math/bits"
)

// The folded layout fits the whole front of a maze of up to 64×64 into eight
// vector registers, so a step costs the same few cycles however wide it is.
//
// Colour the maze like a chessboard: a front is all of one colour, and so uses
// every other bit of a row. Fold the maze like a sheet of paper, row r onto row
// 63-r, and the cells of one colour in the two rows interleave exactly. A plane
// is thus a half of 32 words for each colour, and a step leads from one half to
// the other: a shift either way moves along both rows of a word at once, and
// the next and previous folded rows give the moves up and down. At the crease,
// the next row is the word itself.
//
// Folded row j is word j%8*4 + j/8, which puts neighbours in the same lane of
// neighbouring vectors.

const (
	foldSide  = 64
	foldWords = foldSide / 2
)

type (
	half        = [foldWords]uint64 // the cells of one colour
	foldedPlane = [2 * foldWords]uint64
)

// foldedWord gives the word of each row within a half.
var foldedWord = func() (words [foldSide]uint8) {
	for j := range uint8(foldWords) {
		words[j] = j%8*4 + j/8
		words[foldSide-1-j] = words[j]
	}
	return words
}()

func unfold(c cell) (row, column int) {
	color, word := c.word()/foldWords, c.word()%foldWords
	row, column = word%4*8+word/4, int(c&63)
	if (row+column)&1 != color {
		row = foldSide - 1 - row
	}
	return row, column
}

// besideFolded returns the cells in a word of one colour that are one move
// from some cells of the other.
func besideFolded(other *half, word int) uint64 {
	cells := other[word]<<1 | other[word]>>1
	switch {
	case word >= 4:
		cells |= other[word-4]
	case word > 0:
		cells |= other[word+27]
	}
	switch {
	case word < 28:
		return cells | other[word+4]
	case word < 31:
		return cells | other[word-27]
	}
	return cells | other[word]
}

// advanceFolded is advance for this layout. The front is a half.
func (s *stepper) advanceFolded(v *wave, now, end int) (time int, alive bool) {
	time, words, alive := sweep(&v.front, v.unvisited, v.phase, v.marks, v.color, now, end)
	base := (v.color + time) & 1 * foldWords
	for ; words != 0; words &= words - 1 {
		word := bits.TrailingZeros32(words)
		s.hits = append(s.hits, patch{base + word, v.front[word%foldWords] & v.marks[base+word]})
	}
	return time, alive
}

// sweepGo steps a front whose colour at time 0 is given, from time now, which
// is before end. It returns the time at which it stopped, and a bit for each
// word of the front that has a marked cell. It notices that the front has died
// up to two steps late. kernel_amd64.s has its twin.
func sweepGo(front *half, unvisited, phase, marks plane, color, now, end int) (time int, hits uint32, alive bool) {
	for alive = true; now < end && alive && hits == 0; {
		now++
		base, stamp := (color+now)&1*foldWords, phaseAt(now)
		open, stamped, marked := (*half)(unvisited[base:]), (*half)(phase[base:]), (*half)(marks[base:])

		// The front, with the rows before and after each lane at its ends.
		rows := [4 + foldWords + 4]uint64{1: front[28], front[29], front[30], 36: front[1], front[2], front[3], front[31]}
		*(*half)(rows[4:]) = *front
		var entered uint64
		for word := range foldWords {
			cells := (rows[word] | rows[word+4]<<1 | rows[word+4]>>1 | rows[word+8]) & open[word]
			front[word] = cells
			open[word] ^= cells
			stamped[word] |= cells & stamp
			entered |= cells
			if cells&marked[word] != 0 {
				hits |= 1 << word
			}
		}
		alive = entered != 0 || stamp == 0
	}
	return now, hits, alive
}

// floodFolded is flood for this layout: a wave from the cells of each colour.
func (w *workspace) floodFolded(reached, passable, goal plane) (met bool) {
	var unvisited, phase, nothing foldedPlane
	for word := range unvisited {
		unvisited[word] = passable[word] &^ reached[word]
	}
	if goal == nil {
		goal = nothing[:]
	}
	for color := 0; color < 2 && !met; color++ {
		front := half(reached[color*foldWords:])
		_, hits, _ := sweep(&front, unvisited[:], phase[:], goal, color, 0, math.MaxInt)
		met = hits != 0
	}
	for word, cells := range unvisited {
		reached[word] |= passable[word] &^ cells
	}
	return met
}
