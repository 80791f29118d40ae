package kept

import (
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// maxErrands bounds the keys whose orders are all tried. Each one more doubles
// the table, and about halves the states of a hard search.
const maxErrands = 12

// bounds gives the search of landmarks a lower bound on the moves that remain.
// It solves an easier puzzle exactly: to fetch only a dozen of the keys, the
// errands, with every door open but in an order that the doors allow.
type bounds struct {
	errands []errand
	toExit  []int32 // by landmark; 0 if the goal is no exit

	// tours has a row for each set of errands that are left. It gives the fewest
	// moves that remain at each of them, if that one is next.
	tours  []int32
	filled []bool // by row
}

// An errand is a kind of key that every route picks up.
type errand struct {
	kind   int
	after  uint                // the errands that must come before it
	moves  []int32             // by landmark, how far it is
	toKind [grid.MaxKeys]int32 // how far the nearest key of each kind is
	toExit int32
}

func (s *bounds) measure(p *puzzle, g *graph) error {
	if err := p.board.Reserve(4 * (maxErrands + 1) * g.end); err != nil {
		return err
	}
	s.toExit = wave.Zeroed(s.toExit, g.end)
	if !p.collect {
		s.toExit = g.measureFrom(p, p.exits, farAway, s.toExit)
	}
	var err error
	s.errands, err = chooseErrands(p, g, s.errands)
	toExit := nearestOfKinds(g, s.toExit)
	for i := range s.errands {
		s.errands[i].toExit = toExit[s.errands[i].kind]
	}
	n := len(s.errands)
	s.tours, s.filled = wave.Zeroed(s.tours, n<<n), wave.Zeroed(s.filled, 1<<n)
	p.board.Spend(4 * len(s.tours))
	return err
}

func (s *bounds) atLeast(at int32, held grid.KeySet) int32 {
	left, furthest := uint(0), s.toExit[at]
	for i := range s.errands {
		if e := &s.errands[i]; !held.Has(e.kind) {
			left, furthest = left|1<<i, max(furthest, e.moves[at])
		}
	}
	if left == 0 {
		return furthest
	}
	tours, shortest := s.toursOf(left), int32(farAway)
	for ; left != 0; left &= left - 1 {
		i := bits.TrailingZeros(left)
		shortest = min(shortest, s.errands[i].moves[at]+tours[i])
	}
	return max(shortest, furthest)
}

// toursOf returns a row of the table. Doors rule out most sets of errands, so
// rows are filled only when asked for.
func (s *bounds) toursOf(left uint) []int32 {
	row := s.tours[int(left)*len(s.errands):][:len(s.errands)]
	if s.filled[left] {
		return row
	}
	s.filled[left] = true
	for each := left; each != 0; each &= each - 1 {
		next := bits.TrailingZeros(each)
		row[next] = s.tourFrom(&s.errands[next], left&^(1<<next))
	}
	return row
}

func (s *bounds) tourFrom(e *errand, left uint) int32 {
	switch {
	case left == 0:
		return e.toExit
	case left&e.after != 0:
		return farAway
	}
	tours, shortest := s.toursOf(left), int32(farAway)
	for ; left != 0; left &= left - 1 {
		i := bits.TrailingZeros(left)
		shortest = min(shortest, e.toKind[s.errands[i].kind]+tours[i])
	}
	return shortest
}
