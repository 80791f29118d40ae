package wave

import (
	"math/bits"
)

// The folded layout fits the whole front of a maze of up to 64×64 into vector
// registers, one for each eight rows, so a step costs the same few cycles
// however wide the front is.
//
// Colour the maze like a chessboard: a front is all of one colour, and so uses
// every other bit of a row. Fold the maze like a sheet of paper, the first row
// onto the last, and the cells of one colour in the two rows interleave
// exactly. A step leads from the words of one colour to those of the other: a
// shift either way moves along both rows of a word at once, and the next and
// previous folded rows give the moves up and down. At the crease, the next row
// is the word itself.
//
// With n vectors, folded row j is lane j/n of vector j%n, which puts neighbours
// in the same lane of neighbouring vectors. A plane has each vector of the
// first colour, and after it the same vector of the second.

const (
	foldSide    = 64
	lanes       = 4 // words in a vector
	evenColumns = 0x5555555555555555
)

// A half has the words of one colour.
type half = [foldSide / 2]uint64

// inHalf and inPlane give the index of the same word in each.
func inHalf(word int) int         { return (word>>1&^3 | word&3) % len(half{}) }
func inPlane(word, color int) int { return word&^3<<1 | color*lanes | word&3 }

// A fold is the layout for one number of vectors.
type fold struct {
	lastRow int
	words   [foldSide]uint8 // by row, its word of the first colour
	rows    [foldSide]uint8 // by word, the upper of its two rows
}

var folds = func() (folds [1 + foldSide/8]fold) {
	for vectors := range folds {
		f := &folds[vectors]
		f.lastRow = 8*vectors - 1
		for row := range lanes * vectors {
			word := inPlane(row%vectors*lanes+row/vectors, 0)
			f.words[row], f.words[f.lastRow-row] = uint8(word), uint8(word)
			f.rows[word], f.rows[word+lanes] = uint8(row), uint8(row)
		}
	}
	return folds
}()

func (f *fold) cell(row, column int) Cell {
	return Cell((int(f.words[row&63])+(row^column)&1*lanes)<<6 | column)
}

func (f *fold) spot(c Cell) Spot {
	row, column := int(f.rows[c.Word()&63]), int(c&63)
	if (row+column)&1 != c.Word()/lanes&1 {
		row = f.lastRow - row
	}
	return Spot{row, column}
}

func (f *fold) setRows(p Plane, rows []uint64) {
	for row, upper := range rows[:len(rows)/2] {
		word := int(f.words[row&63]) + row&1*lanes
		p[word], p[word^lanes] = interleave(upper, rows[len(rows)-1-row])
	}
}

func (f *fold) band(p Plane, top int, rows *Band) {
	for i := range rows {
		word := f.cell(top+i, 0).Word()
		rows[i] = p[word]&evenColumns | p[word^lanes]&^evenColumns
	}
}

// beside returns the cells of a word that are one move from a cell of p.
func (f *fold) beside(p Plane, word int) uint64 {
	row, other := int(f.rows[word]), ^word&lanes
	cells := p[word^lanes]<<1 | p[word^lanes]>>1 | p[int(f.words[row+1])+other]
	if row > 0 {
		cells |= p[int(f.words[row-1])+other]
	}
	return cells
}

// advanceFolded is Advance for this layout. The front is a half.
func advanceFolded(v *Wave, now, end int) (time int, alive bool) {
	time, words, alive := sweep(&v.front, v.unvisited, v.phase, v.marks, v.color, now, end)
	for ; words != 0; words &= words - 1 {
		i := bits.TrailingZeros32(words)
		word := inPlane(i, (v.color+time)&1)
		v.arena.hits = append(v.arena.hits, patch{word, v.front[i] & v.marks[word]})
	}
	return time, alive
}

// sweepGo steps a front whose colour at time 0 is given, from time now, which
// is before end. It returns the time at which it stopped, and a bit for each
// word of the front that has a marked cell. It notices that the front has died
// up to two steps late. Its twin in sweep_amd64.s steps all rows at once; this
// steps only those in or beside the front.
func sweepGo(front *half, unvisited, phase, marks Plane, color, now, end int) (time int, hits uint32, alive bool) {
	n := len(unvisited) / 2
	rows := &folds[n/lanes].words
	var cells [len(half{}) + 1]uint64 // the front by folded row, and the crease
	var occupied uint64               // a bit for each row of cells that is not empty
	for row := range n {
		cells[row] = front[inHalf(int(rows[row]))]
		occupied |= uint64(nonZero(cells[row])) << row
	}
	phase, marks = phase[:len(unvisited)], marks[:len(unvisited)]
	for alive = true; now < end && alive && hits == 0; {
		now++
		cells[n] = cells[n-1]
		stamp, side, before := phaseAt(now), (color+now)&1*lanes, uint64(0)
		near := (occupied | occupied<<1 | occupied>>1) & (1<<n - 1)
		for occupied = 0; near != 0; near &= near - 1 {
			row := bits.TrailingZeros64(near) & 31
			here, word := cells[row], int(rows[row])+side
			// Each run of near rows ends in one that was empty, so before is 0 across a gap.
			entered := (before | here<<1 | here>>1 | cells[row+1]) & unvisited[word]
			before, cells[row] = here, entered
			unvisited[word] ^= entered
			phase[word] |= entered & stamp
			occupied |= uint64(nonZero(entered)) << row
			if entered&marks[word] != 0 {
				hits |= 1 << inHalf(word)
			}
		}
		alive = occupied != 0 || stamp == 0
	}
	for row := range n {
		front[inHalf(int(rows[row]))] = cells[row]
	}
	return now, hits, alive
}
