// Package layers searches levels whose ground stays put, however one moves on
// it: at a cost, diagonally, on ice or over the edges of a lattice.
//
// Most moves there change only the cell. So the rest of a state makes a layer,
// with a byte for each cell, and the search is Dijkstra's over layers and cells.
// A cell costs the same from every side, so the first move to head for it is the
// best, and no distances are kept. A straight slide is one hop.
// The time is in proportion to the states reached.
package layers

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/internal/maze/rays"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/lanes"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// Needs are the traits of a game that it can search.
const Needs = play.MarksMatter | play.FixedGround | play.OnGround

// A ticket is a state that waits in the queue, with the way to it.
type ticket struct {
	at    grid.Cell
	layer int32
	way   footprint
}

// A footprint is a move, in its low three bits, after the footprint that the others number.
type footprint int64

type search struct {
	*memory
	game   *play.Game
	budget budget.Budget
	rink   *rays.Rays   // nil without ice
	census *play.Census // if set, it sees every move

	states  play.Set   // by layer, its state on no cell
	layers  []*[]notes // by layer and cell; nil until a layer is stood in
	scratch play.State
}

// memory is what is kept from one search to the next.
type memory struct {
	blank []notes
	queue lanes.Queue[ticket]
	trail []footprint // one for each state that has been stood in
}

var (
	visited  wave.Pool[[]notes]
	memories wave.Pool[memory]
)

// Shortest returns a route of the least cost, and of the fewest moves at that cost, if there is one.
func Shortest(game *play.Game, b budget.Budget) (route string, winnable bool, err error) {
	s := newSearch(game, b)
	defer s.release()
	if winnable, err = s.run(-1); !winnable {
		return "", false, err
	}
	var moves []play.Move
	for i := len(s.trail) - 1; i > 0; i = int(s.trail[i] >> 3) {
		moves = append(moves, play.Move(s.trail[i]&7))
	}
	slices.Reverse(moves)
	return play.Spell(moves), true, nil
}

// Region returns where the plays go in a game that cannot be won. It is only
// evidence, and gives up after a second or two.
func Region(game *play.Game, b budget.Budget) (play.Region, error) {
	if err := b.Reserve(play.CensusBytes * len(game.Tiles)); err != nil {
		return play.Region{}, err
	}
	s := newSearch(game, b)
	defer s.release()
	most := 1<<23 + len(game.Tiles)
	if game.Between || game.ExitNeeds != 0 || len(game.Marks) > game.Count(grid.Exit) {
		s.census = game.NewCensus()
		_, err := s.run(most)
		return s.census.Region(), err
	}
	// Nothing can be shut, so the moves need no census, and there is one layer.
	if _, err := s.run(most); err != nil {
		return play.Region{}, err
	}
	region := play.Region{Stood: make([]bool, len(game.Tiles))}
	for at, cell := range *s.layers[0] {
		region.Stood[at] = cell&stood != 0
	}
	return region, nil
}

func newSearch(game *play.Game, b budget.Budget) *search {
	return &search{memory: memories.Get(len(game.Tiles)), game: game, budget: b, scratch: game.First()}
}

func (s *search) release() {
	for _, layer := range s.layers {
		if layer != nil {
			visited.Put(len(s.game.Tiles), layer)
		}
	}
	if s.trail = s.trail[:0]; cap(s.trail) <= 4*len(s.game.Tiles) {
		memories.Put(len(s.game.Tiles), s.memory)
	}
}

// run goes on until the last footprint wins, or there are as many as it may make.
func (s *search) run(most int) (won bool, err error) {
	const checkEvery = 1 << 10
	if err := s.budget.Reserve(2 * len(s.game.Tiles)); err != nil {
		return false, err
	}
	if s.blank = blankNotes(s.blank, s.game, s.game.Between || s.census != nil); s.game.Surfaces&grid.Ice != 0 {
		s.rink = s.game.BareIce()
	}
	s.trail = slices.Grow(s.trail, len(s.blank)) // the system backs only what is used
	s.queue.Reset(s.game)
	s.queue.Push(0, ticket{at: s.game.Start, layer: s.layerOf(s.scratch)})
	for queued := 0; !s.queue.IsEmpty(); {
		t := s.queue.Pop()
		if s.layers[t.layer] == nil {
			if err := s.open(t.layer); err != nil {
				return false, err
			}
		}
		cells := *s.layers[t.layer]
		if cells[t.at]&stood != 0 {
			continue
		}
		if cells[t.at] |= stood; cells[t.at]&special == 0 {
			cells[t.at] |= closed
		}
		s.trail = append(s.trail, t.way)
		if cells[t.at]&special != 0 && s.game.Won(s.stateAt(t.layer, t.at)) {
			return true, nil
		}
		s.goOn(t, cells)

		switch {
		case len(s.trail) == most:
			return false, budget.ErrGaveUp
		case len(s.trail)%checkEvery == 0:
			if err := s.budget.Reserve(18*checkEvery + s.queue.Bytes - queued); err != nil { // the trail is copied as it grows
				return false, err
			}
			queued = s.queue.Bytes
		}
	}
	return false, nil
}

// stateAt returns a state that is good until the next.
func (s *search) stateAt(layer int32, at grid.Cell) play.State {
	copy(s.scratch, s.states.At(layer))
	s.scratch.Place(at)
	return s.scratch
}

// layerOf returns the layer of a state, which it takes off its cell.
func (s *search) layerOf(state play.State) int32 {
	state.Place(0)
	layer, isNew := s.states.Add(state)
	if isNew {
		s.layers = append(s.layers, nil)
		s.budget.Spend(state.Bytes() + 16)
	}
	return layer
}

func (s *search) open(layer int32) error {
	if err := s.budget.Reserve(len(s.blank) + 64); err != nil {
		return err
	}
	s.layers[layer] = visited.Get(len(s.blank))
	*s.layers[layer] = append((*s.layers[layer])[:0], s.blank...)
	return nil
}
