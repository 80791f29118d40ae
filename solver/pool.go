package solver

import (
	"context"
	"fmt"
	"math/bits"
	"sync"
)

// visitedPlanes is the number of key sets that six kinds of key give.
const (
	planeKinds    = 6
	visitedPlanes = 1 << planeKinds
)

// A workspace is all the memory that one maze needs. It is pooled, so a warm
// solve allocates none of it.
type workspace struct {
	board
	budget

	// visited is the buffer of 64·N·M bits, plus the border: a plane for each
	// wave. A plane is first written when its wave starts, so the system never
	// has to back those that a search leaves alone.
	visited []uint64
	waves   [visitedPlanes]wave

	planes     []plane // the other planes, of which the first planesUsed are taken
	planesUsed int

	sorted  [64]sortedRow // the rows being parsed
	scratch [2]plane      // for the flood of a folded board
	stack   []int         // tiles that a flood has still to fill
	puzzle  puzzle
	stepper stepper
	keySets keySetSearch
	graph   graph
	tree    tree
	ways    wayTable
	route   []byte

	sizeClass int
}

// pools has a size class per power of four, so that small mazes do not keep
// the buffers of a large one alive. An idle class empties within two
// collections.
var pools [bits.UintSize/2 + 1]sync.Pool

func borrow(textBytes int) *workspace {
	class := bits.Len(uint(textBytes)) / 2
	if w, ok := pools[class].Get().(*workspace); ok {
		return w
	}
	return &workspace{sizeClass: class}
}

func (w *workspace) release() {
	w.planesUsed, w.budget = 0, budget{}
	w.graph.trim()
	pools[w.sizeClass].Put(w)
}

// newPlane returns an empty plane, good until the workspace is released.
func (w *workspace) newPlane() plane {
	if w.planesUsed == len(w.planes) {
		w.planes = append(w.planes, nil)
	}
	p := zeroed(w.planes[w.planesUsed], w.words)
	w.planes[w.planesUsed] = p
	w.planesUsed++
	w.spent += 8 * int64(w.words)
	return p
}

func (w *workspace) clonePlane(p plane) plane {
	clone := w.newPlane()
	copy(clone, p)
	return clone
}

// checkpoint and rewind hand back the planes taken in between.
type checkpoint struct {
	planesUsed int
	spent      int64
}

func (w *workspace) checkpoint() checkpoint { return checkpoint{w.planesUsed, w.spent} }
func (w *workspace) rewind(c checkpoint)    { w.planesUsed, w.spent = c.planesUsed, c.spent }

// visitedPlane returns plane i of the visited buffer, holding anything.
func (w *workspace) visitedPlane(i int) plane {
	if len(w.visited) < visitedPlanes*w.words {
		w.visited = make([]uint64, visitedPlanes*w.words)
	}
	w.spent += 8 * int64(w.words)
	return w.visited[i*w.words : (i+1)*w.words]
}

// zeroed returns n zero values, in the memory of s if they fit.
func zeroed[S ~[]E, E any](s S, n int) S {
	if cap(s) < n {
		return make(S, n)
	}
	clear(s[:n])
	return s[:n]
}

// A budget is the time and memory that a search has left.
type budget struct {
	ctx            context.Context
	spent, allowed int64 // bytes
}

func (b *budget) limit(ctx context.Context, bytes int64) {
	if b.ctx, b.allowed = ctx, bytes; bytes <= 0 {
		b.allowed = 1 << 30
	}
}

// poll is overrun for the loop around a wave. On a folded board a wave takes
// microseconds, and reading the clock for each would be felt.
func (w *workspace) poll() error {
	if w.folded() && w.spent <= w.allowed {
		return nil
	}
	return w.overrun()
}

// overrun returns an error once either has run out.
func (b *budget) overrun() error {
	if b.spent > b.allowed {
		reason := fmt.Sprintf("the search needs more than its memory limit of %.4g MiB", float64(b.allowed)/(1<<20))
		return &Error{Code: MemoryLimit, Reason: reason}
	}
	return b.ctx.Err()
}
