// Package plain is the search that needs no trait. It knows a game only by its
// successors, so it is right for a mechanic on the day that play has it. The
// other engines are tested against it.
//
// It is Dijkstra's search over whole states, and keeps every state that it finds.
package plain

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/lanes"
)

// A search numbers the states from 0, which is the first.
type search struct {
	game   *play.Game
	budget budget.Budget
	states play.Set
	ways   []way // by state

	onMove func(from, to int32, next play.Successor) // if set, it sees every move; one that is not allowed leads back
}

// A way is the best known to a state.
type way struct {
	length lanes.Length
	parent int32
	last   play.Move
}

const (
	nowhere  = -1
	perState = 96 // a way and its places in the queue, as their slices grow

	// regionStates take a second or two. A region is only evidence.
	regionStates = 1 << 21
)

// run goes on from each state that has not won, the nearest first, and returns
// the first at which stop holds.
func (s *search) run(first play.State, stop func(play.State) bool) (state int32, err error) {
	var queue lanes.Queue[int32]
	queue.Reset(s.game)
	s.number(first)
	s.ways = []way{{length: queue.After(0), parent: nowhere}}
	queue.Push(0, 0)
	for taken := 0; !queue.IsEmpty() && err == nil; taken++ {
		from := queue.Pop()
		here := s.states.At(from)
		switch {
		case queue.Now != s.ways[from].length: // a better way has been found
			continue
		case stop(here):
			return from, nil
		case s.game.Won(here):
			continue
		}
		for next, there := range s.game.Successors(here) {
			to := from
			if next.Event.Allowed() {
				if to = s.number(there); s.improve(to, way{queue.After(next.Price), from, next.Move}) {
					queue.Push(next.Price, to)
				}
			}
			if s.onMove != nil {
				s.onMove(from, to, next)
			}
		}
		if err = s.budget.CheckMemory(); err == nil && taken%256 == 0 {
			err = s.budget.Check()
		}
	}
	return nowhere, err
}

func (s *search) number(state play.State) int32 {
	number, isNew := s.states.Add(state)
	if isNew {
		s.budget.Spend(state.Bytes() + perState)
	}
	return number
}

func (s *search) improve(state int32, by way) bool {
	if int(state) == len(s.ways) {
		s.ways = append(s.ways, by)
	} else if !by.length.Less(s.ways[state].length) {
		return false
	}
	s.ways[state] = by
	return true
}

func (s *search) route(state int32) string {
	var moves []play.Move
	for w := s.ways[state]; w.parent != nowhere; w = s.ways[w.parent] {
		moves = append(moves, w.last)
	}
	slices.Reverse(moves)
	return play.Spell(moves)
}

// Shortest returns a route from a state of the least cost, and of the fewest moves at that cost, if there is one.
func Shortest(game *play.Game, from play.State, b budget.Budget) (route string, winnable bool, err error) {
	s := search{game: game, budget: b}
	won, err := s.run(from, game.Won)
	if won == nowhere {
		return "", false, err
	}
	return s.route(won), true, nil
}

// Region returns where the plays of a game go.
func Region(game *play.Game, b budget.Budget) (play.Region, error) {
	if err := b.Reserve(play.CensusBytes * len(game.Tiles)); err != nil {
		return play.Region{}, err
	}
	s, census := search{game: game, budget: b}, game.NewCensus()
	s.onMove = func(from, to int32, next play.Successor) {
		census.Note(s.states.At(from).At(), next, s.states.At(to).At())
	}
	last, err := s.run(game.First(), func(play.State) bool { return s.states.Len() > regionStates })
	if last != nowhere {
		err = budget.ErrGaveUp
	}
	return census.Region(), err
}
