// Package layers searches levels whose ground stays put, however one moves on
// it: at a cost, diagonally, on ice or over the edges of a lattice.
//
// Most moves there change only the cell. So the rest of a state makes a layer,
// with 16 bits for each cell, and the search is Dijkstra's over layers and cells.
// What a move costs and does follows from the first cell that it enters, so the
// first move to head for a cell is the best, and no distances are kept. Each
// stretch of ice is slid along once. The time is in proportion to the states reached.
package layers

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/lanes"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// Needs are the traits of a game that it can search.
const Needs = play.MarksMatter | play.FixedGround | play.OnGround

// notes say what has happened at a cell of a layer. The low bits are the directions in which it was slid over.
type notes uint16

const (
	stood notes = 1 << (len(play.AllMoves) + iota)
	headedFor
	headedForAtRootTwo
)

// A ticket is a move that waits in the queue, and is made when it leaves.
type ticket struct {
	from  grid.Cell
	layer int32
	last  footprint
}

// A footprint is a move, in its low three bits, after the footprint that the others number.
type footprint int64

func (f footprint) move() play.Move { return play.Move(f & 7) }

type search struct {
	game   *play.Game
	budget budget.Budget
	queue  *lanes.Queue[ticket]
	trail  *[]footprint // one for each state that has been stood in
	census *play.Census // if set, it sees every move

	states  play.Set   // by layer, its state on no cell
	layers  []*[]notes // by layer and cell
	scratch play.State
}

var (
	visited wave.Pool[[]notes]
	trails  wave.Pool[[]footprint]
)

// Shortest returns a route of the least cost, and of the fewest moves at that cost, if there is one.
func Shortest(game *play.Game, b budget.Budget) (route string, winnable bool, err error) {
	s := newSearch(game, b)
	defer s.release()
	if winnable, err = s.run(0); !winnable {
		return "", false, err
	}
	var moves []play.Move
	for trail, i := *s.trail, len(*s.trail)-1; i > 0; i = int(trail[i] >> 3) {
		moves = append(moves, trail[i].move())
	}
	slices.Reverse(moves)
	return play.Spell(moves), true, nil
}

// Region returns where the plays go in a game that cannot be won. It is only
// evidence, and gives up after about a second.
func Region(game *play.Game, b budget.Budget) (play.Region, error) {
	if err := b.Reserve(play.CensusBytes * len(game.Tiles)); err != nil {
		return play.Region{}, err
	}
	s := newSearch(game, b)
	defer s.release()
	s.census = game.NewCensus()
	_, err := s.run(1<<24 + len(game.Tiles))
	return s.census.Region(), err
}

func newSearch(game *play.Game, b budget.Budget) *search {
	return &search{game: game, budget: b, queue: lanes.New[ticket](game), trail: trails.Get(len(game.Tiles)), scratch: game.First()}
}

func (s *search) release() {
	for _, layer := range s.layers {
		visited.Put(len(s.game.Tiles), layer)
	}
	if *s.trail = (*s.trail)[:0]; cap(*s.trail) <= 4*len(s.game.Tiles) {
		trails.Put(len(s.game.Tiles), s.trail)
	}
}

// run goes on until the last footprint wins or, if most is not 0, there are that many.
func (s *search) run(most int) (won bool, err error) {
	const checkEvery = 1 << 10
	if _, err = s.layerOf(s.scratch); err != nil {
		return false, err
	}
	s.standOn(s.game.Start, 0, 0)
	for queued := 0; !s.queue.IsEmpty(); {
		t := s.queue.Pop()
		at, layer, won, err := s.play(t)
		switch {
		case err != nil:
			return false, err
		case (*s.layers[layer])[at]&stood != 0:
			continue
		}
		if s.standOn(at, layer, t.last); won {
			return true, nil
		}
		if footprints := len(*s.trail); footprints == most {
			return false, budget.ErrGaveUp
		} else if footprints%checkEvery == 0 {
			if err := s.budget.Reserve(18*checkEvery + s.queue.Bytes - queued); err != nil { // the trail is copied as it grows
				return false, err
			}
			queued = s.queue.Bytes
		}
	}
	return false, nil
}

// layerOf returns the layer of a state, which it takes off its cell.
func (s *search) layerOf(state play.State) (int32, error) {
	state.Place(0)
	layer, isNew := s.states.Add(state)
	if !isNew {
		return layer, nil
	}
	if err := s.budget.Reserve(2*len(s.game.Tiles) + state.Bytes() + 64); err != nil {
		return 0, err
	}
	cells := visited.Get(len(s.game.Tiles))
	*cells = wave.Zeroed(*cells, len(s.game.Tiles))
	s.layers = append(s.layers, cells)
	return layer, nil
}
