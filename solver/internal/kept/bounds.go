package kept

import (
	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// bounds gives the search of landmarks a lower bound on the moves that remain:
// the distance, with every door open, to the furthest thing that must still be
// visited. Without it, 26 keys lying about would be collected in every order
// before an exit across the room was tried.
type bounds struct {
	errands   []grid.KeySet // a key that must be fetched, or 0 for the exit
	distances []int32       // by landmark, then errand
}

func (s *bounds) atLeast(at int32, held grid.KeySet) (moves int32) {
	for i, key := range s.errands {
		if held&key == 0 {
			moves = max(moves, s.distances[int(at)*len(s.errands)+i])
		}
	}
	return moves
}

func (s *bounds) measure(p *puzzle, g *graph) error {
	b := p.board
	s.errands = s.errands[:0]
	required := p.everyKey()
	if !p.collect {
		required, s.errands = p.exitNeeds, append(s.errands, 0)
	}
	for kind := range required.Kinds() {
		s.errands = append(s.errands, 1<<kind)
	}
	b.Spend(4 * len(g.landmarks) * len(s.errands))
	if err := b.Check(); err != nil {
		return err
	}
	s.distances = wave.Zeroed(s.distances, len(g.landmarks)*len(s.errands))
	for i := range s.distances {
		s.distances[i] = farAway
	}
	for i, key := range s.errands {
		sources := p.exits
		if key != 0 {
			sources = p.keys[key.First()]
		}
		wave.Measure(b.Arena, sources, g.passable, g.cells, farAway, func(at wave.Cell, moves int) {
			distance := &s.distances[int(g.index(at))*len(s.errands)+i]
			*distance = min(*distance, int32(moves))
		})
		if err := b.Check(); err != nil {
			return err
		}
	}
	return nil
}
