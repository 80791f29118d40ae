// Package wave is breadth-first search on a grid, a word of cells at a time.
//
// It has the sets of cells (planes), the pooled memory that they come from, the
// flood fill and the wave. It knows nothing of keys. Each loop in assembly has
// a twin in Go, which gives the same bits on any other CPU.
package wave

import "math/bits"

// A Plane is a set of cells, one bit for each. The [Layout] says which. As an
// argument, a nil Plane is empty.
type Plane []uint64

// A Cell is the index of its bit in a plane.
type Cell int32

// NoCell is the first cell of an empty plane.
const NoCell Cell = -1

// Word returns the index of the word that has the cell.
func (c Cell) Word() int { return int(c >> 6) }

// Bit returns the cell's bit in that word.
func (c Cell) Bit() uint64 { return 1 << (c & 63) }

// A patch is some cells of one word.
type patch struct {
	word  int
	cells uint64
}

func (p patch) first() Cell { return Cell(p.word<<6 | bits.TrailingZeros64(p.cells)) }

// Has reports whether a cell is in the plane.
func (p Plane) Has(c Cell) bool { return p[c.Word()]&c.Bit() != 0 }

// Set puts a cell in the plane.
func (p Plane) Set(c Cell) { p[c.Word()] |= c.Bit() }

// Add puts the cells of another plane in p.
func (p Plane) Add(other Plane) { add(p, other) }

// Remove takes the cells of another plane out of p.
func (p Plane) Remove(other Plane) { remove(p, other) }

// Toggle adds those cells of another plane that p lacks, and removes the rest.
func (p Plane) Toggle(other Plane) { toggle(p, other) }

// plane_amd64.s has the twins of these three.

func addGo(p, other Plane) {
	for i := 0; i < len(other); i += wordsAtOnce {
		a, b := p.block(i), other.block(i)
		a[0], a[1], a[2], a[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
		a[4], a[5], a[6], a[7] = a[4]|b[4], a[5]|b[5], a[6]|b[6], a[7]|b[7]
	}
}

func removeGo(p, other Plane) {
	for i := 0; i < len(other); i += wordsAtOnce {
		a, b := p.block(i), other.block(i)
		a[0], a[1], a[2], a[3] = a[0]&^b[0], a[1]&^b[1], a[2]&^b[2], a[3]&^b[3]
		a[4], a[5], a[6], a[7] = a[4]&^b[4], a[5]&^b[5], a[6]&^b[6], a[7]&^b[7]
	}
}

func toggleGo(p, other Plane) {
	for i := 0; i < len(other); i += wordsAtOnce {
		a, b := p.block(i), other.block(i)
		a[0], a[1], a[2], a[3] = a[0]^b[0], a[1]^b[1], a[2]^b[2], a[3]^b[3]
		a[4], a[5], a[6], a[7] = a[4]^b[4], a[5]^b[5], a[6]^b[6], a[7]^b[7]
	}
}

// Meets reports whether two planes share a cell.
func (p Plane) Meets(other Plane) bool {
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

func (p Plane) block(i int) *[wordsAtOnce]uint64 { return (*[wordsAtOnce]uint64)(p[i : i+wordsAtOnce]) }

// Cells yields the cells of p in the order of their bits.
func (p Plane) Cells(yield func(Cell) bool) {
	for word, cells := range p {
		for ; cells != 0; cells &= cells - 1 {
			if !yield(patch{word, cells}.first()) {
				return
			}
		}
	}
}

// First returns the first cell that Cells yields, or NoCell.
func (p Plane) First() Cell {
	for at := range p.Cells {
		return at
	}
	return NoCell
}

// Count returns the number of cells.
func (p Plane) Count() int {
	n := 0
	for _, cells := range p {
		n += bits.OnesCount64(cells)
	}
	return n
}
