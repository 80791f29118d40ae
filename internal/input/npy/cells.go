package npy

import (
	"bufio"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/tiles"
)

// A cellReader reads mazes into its grid. A set has few distinct cells, so it
// keeps their symbols under their bits, and hardly ever has to spell a token.
type cellReader struct {
	dtype
	in   *bufio.Reader
	grid tiles.Grid

	known   [1 << slotBits]slot
	symbols [512]byte // of as many cells as a small buffer holds
}

const slotBits = 10

type slot struct {
	cell   uint64
	symbol byte // 0 while the slot is free
}

func (r *cellReader) slotOf(cell uint64) *slot {
	return &r.known[cell*0x9E3779B97F4A7C15>>(64-slotBits)] // Fibonacci hashing
}

func (r *cellReader) read(height, width int) error {
	r.grid.Reset()
	for range height {
		for left := width; left > 0; left -= len(r.symbols) {
			data, err := r.in.Peek(min(left, len(r.symbols)) * r.size)
			if err != nil {
				return err
			}
			r.add(data)
			_, _ = r.in.Discard(len(data)) // just peeked
		}
		r.grid.EndRow()
	}
	return nil
}

func (r *cellReader) add(data []byte) {
	for {
		n := r.lookUp(data)
		r.grid.AddASCII(r.symbols[:n])
		data = data[n*r.size:]
		if len(data) == 0 {
			return
		}
		cell := r.load(data)
		if symbol := r.grid.Add(r.token(cell)); symbol < utf8.RuneSelf {
			*r.slotOf(cell) = slot{cell, byte(symbol)}
		}
		data = data[r.size:]
	}
}

// lookUp fills symbols up to the first cell that is not known, and returns how many.
func (r *cellReader) lookUp(data []byte) (n int) {
	for t := r.dtype; len(data) > 0; data = data[t.size:] {
		cell := t.load(data)
		s := r.slotOf(cell)
		if s.cell != cell || s.symbol == 0 {
			break
		}
		r.symbols[n] = s.symbol
		n++
	}
	return n
}
