// Package plain is the search that needs no trait. It knows a game only by its
// successors, so it is right for a mechanic on the day that play has it. The
// other engines are tested against it.
//
// It is Dijkstra's search over whole states, and keeps every state that it finds.
package plain

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/buckets"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// A search numbers the states from 0, which is the first.
type search struct {
	game   *play.Game
	budget budget.Budget
	states play.Set
	ways   []way // by state

	byMoves bool                                      // costs do not count
	onMove  func(from, to int32, next play.Successor) // if set, it sees every move; one that is not allowed leads nowhere
}

// A way is the best known to a state.
type way struct {
	cost   int64
	moves  int32
	parent int32
	last   play.Move
}

const (
	nowhere  = -1
	perState = 64 // a way and its places in the queue, as their slices grow
)

// run goes on from each state that has not won, the nearest first, and returns
// the first at which stop holds. Of ways that cost the same, it keeps the one of fewest moves.
func (s *search) run(first play.State, stop func(play.State) bool) (state int32, err error) {
	type ticket struct{ state, moves int32 }
	var queue buckets.Queue[ticket]
	s.states.Add(first)
	s.ways = []way{{parent: nowhere}}
	queue.Push(0, ticket{})
	for taken := 0; !queue.IsEmpty() && err == nil; taken++ {
		cost, t := queue.Pop()
		here := s.states.At(t.state)
		switch {
		case cost != s.ways[t.state].cost || t.moves != s.ways[t.state].moves: // a better way has been found
			continue
		case stop(here):
			return t.state, nil
		case s.game.Won(here):
			continue
		}
		for next, there := range s.game.Successors(here) {
			to, by := int32(nowhere), way{cost + int64(next.Cost), t.moves + 1, t.state, next.Move}
			if s.byMoves {
				by.cost = int64(by.moves)
			}
			if next.Event.Allowed() {
				if to = s.number(there); s.improve(to, by) {
					queue.Push(by.cost, ticket{to, by.moves})
				}
			}
			if s.onMove != nil {
				s.onMove(t.state, to, next)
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
	} else if known := s.ways[state]; by.cost > known.cost || by.cost == known.cost && by.moves >= known.moves {
		return false
	}
	s.ways[state] = by
	return true
}

func (s *search) route(state int32) string {
	route := make([]byte, s.ways[state].moves)
	for w := s.ways[state]; w.parent != nowhere; w = s.ways[w.parent] {
		route[w.moves-1] = w.last.Letter()
	}
	return string(route)
}

func never(play.State) bool { return false }

// Shortest returns a route of the least cost from a state, if there is one.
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
	if err := b.Reserve(3 * len(game.Tiles)); err != nil {
		return play.Region{}, err
	}
	region := play.Region{Stood: make([]bool, len(game.Tiles))}
	shut, entered := make([]bool, len(game.Tiles)), make([]bool, len(game.Tiles))
	s := search{game: game, budget: b, byMoves: true, onMove: func(_, _ int32, next play.Successor) {
		shut[next.To] = shut[next.To] || next.Event.Shut()
		entered[next.To] = entered[next.To] || next.Event.Allowed()
	}}
	_, err := s.run(game.First(), never)
	for state := range s.states.Len() {
		at := s.states.At(state).At()
		region.Stood[at] = game.Tiles[at] != grid.WallTile
	}
	region.Blocked = slices.DeleteFunc(slices.Clone(game.Marks), func(at grid.Cell) bool { return !shut[at] || entered[at] })
	return region, err
}

// Trap returns the fewest moves after which a game that can be won no longer can, if there are any.
func Trap(game *play.Game, b budget.Budget) (route string, losable bool, err error) {
	s := search{game: game, budget: b, byMoves: true}
	sources := map[int32][]int32{} // by state, those from which a move leads to it
	s.onMove = func(from, to int32, _ play.Successor) {
		if to != nowhere {
			sources[to] = append(sources[to], from)
			s.budget.Spend(32)
		}
	}
	if _, err := s.run(game.First(), never); err != nil {
		return "", false, err
	}

	canWin := make([]bool, len(s.ways))
	var winners []int32
	for state := range s.states.Len() {
		if game.Won(s.states.At(state)) {
			canWin[state], winners = true, append(winners, state)
		}
	}
	for i := 0; i < len(winners); i++ {
		for _, from := range sources[winners[i]] {
			if !canWin[from] {
				canWin[from], winners = true, append(winners, from)
			}
		}
	}
	if lost := slices.Index(canWin, false); lost >= 0 { // by moves, the states are numbered from the nearest
		return s.route(int32(lost)), true, nil
	}
	return "", false, nil
}
