package solver

import "math/bits"

// A plane is a set of cells, one bit for each. The layout says which.
type plane []uint64

// A cell is the index of its bit in a plane.
type cell int32

const noCell cell = -1

func (c cell) word() int    { return int(c >> 6) }
func (c cell) bit() uint64  { return 1 << (c & 63) }
func (c cell) patch() patch { return patch{c.word(), c.bit()} }

// A patch is some cells of one word.
type patch struct {
	word  int
	cells uint64
}

func (p patch) first() cell { return cell(p.word<<6 | bits.TrailingZeros64(p.cells)) }

func (p plane) has(c cell) bool { return p[c.word()]&c.bit() != 0 }

// These take a nil plane as empty. plane_amd64.s has twins of the first three.

func (p plane) addGo(other plane) {
	for i := 0; i < len(other); i += wordsAtOnce {
		a, b := p.block(i), other.block(i)
		a[0], a[1], a[2], a[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
		a[4], a[5], a[6], a[7] = a[4]|b[4], a[5]|b[5], a[6]|b[6], a[7]|b[7]
	}
}

func (p plane) removeGo(other plane) {
	for i := 0; i < len(other); i += wordsAtOnce {
		a, b := p.block(i), other.block(i)
		a[0], a[1], a[2], a[3] = a[0]&^b[0], a[1]&^b[1], a[2]&^b[2], a[3]&^b[3]
		a[4], a[5], a[6], a[7] = a[4]&^b[4], a[5]&^b[5], a[6]&^b[6], a[7]&^b[7]
	}
}

func (p plane) toggleGo(other plane) {
	for i := 0; i < len(other); i += wordsAtOnce {
		a, b := p.block(i), other.block(i)
		a[0], a[1], a[2], a[3] = a[0]^b[0], a[1]^b[1], a[2]^b[2], a[3]^b[3]
		a[4], a[5], a[6], a[7] = a[4]^b[4], a[5]^b[5], a[6]^b[6], a[7]^b[7]
	}
}

func (p plane) meets(other plane) bool {
	for i := 0; i < len(other); i += wordsAtOnce {
		a, b := p.block(i), other.block(i)
		if a[0]&b[0]|a[1]&b[1]|a[2]&b[2]|a[3]&b[3]|a[4]&b[4]|a[5]&b[5]|a[6]&b[6]|a[7]&b[7] != 0 {
			return true
		}
	}
	return false
}

// wordsAtOnce divides the length of every plane. The compiler does not unroll loops.
const wordsAtOnce = 8

func (p plane) block(i int) *[wordsAtOnce]uint64 { return (*[wordsAtOnce]uint64)(p[i : i+wordsAtOnce]) }

// cells yields the cells of p in the order of their bits.
func (p plane) cells(yield func(cell) bool) {
	for word, cells := range p {
		for ; cells != 0; cells &= cells - 1 {
			if !yield(patch{word, cells}.first()) {
				return
			}
		}
	}
}

func (p plane) first() cell {
	for at := range p.cells {
		return at
	}
	return noCell
}

func (p plane) count() int {
	n := 0
	for _, cells := range p {
		n += bits.OnesCount64(cells)
	}
	return n
}
