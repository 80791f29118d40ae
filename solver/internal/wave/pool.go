package wave

import (
	"math/bits"
	"sync"
)

// A Pool keeps the memory of finished searches. It has a size class per power
// of four, so that small mazes do not keep the buffers of a large one alive. An
// idle class empties within two collections. The zero value works.
type Pool[T any] struct {
	classes [bits.UintSize/2 + 1]sync.Pool
}

func (p *Pool[T]) class(cells int) *sync.Pool { return &p.classes[bits.Len(uint(cells))/2] }

// Get returns a T that last served a maze of about as many cells, or a new one.
func (p *Pool[T]) Get(cells int) *T {
	if t, ok := p.class(cells).Get().(*T); ok {
		return t
	}
	return new(T)
}

// Put takes back what Get gave for that many cells.
func (p *Pool[T]) Put(cells int, t *T) { p.class(cells).Put(t) }

// Zeroed returns n zero values, in the memory of s if they fit.
func Zeroed[S ~[]E, E any](s S, n int) S {
	if cap(s) < n {
		return make(S, n)
	}
	clear(s[:n])
	return s[:n]
}
