// Package push searches levels in which boxes must be pushed onto targets, and
// nothing else happens.
//
// A walk between pushes can always be taken back, so the search stands only on
// the positions just after a push (walker.go). It is A*, and its bound is the
// fewest pushes that give each target a box of its own (matching.go). It drops a
// position in which a box can get to no target, or boxes jam each other (floor.go).
package push

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/buckets"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// Needs are the traits of a game that it can search.
const Needs = play.FourWay | play.UnitCost | play.NoJumps | play.TwoWay | play.OnGround | play.OnlyBoxes

// A level has what all the searches of one game share.
type level struct {
	floor   *Floor
	walker  *walker
	matcher *matcher
	first   position
}

func newLevel(game *play.Game, b *budget.Budget) (*level, error) {
	if err := b.Reserve(walkerBytes * len(game.Tiles)); err != nil {
		return nil, err
	}
	floor, err := NewFloor(game, b)
	if err != nil {
		return nil, err
	}
	first := firstPosition(game)
	return &level{floor, newWalker(game), newMatcher(floor, len(first)-1), first}, nil
}

// bound returns the fewest pushes that could win from the walker's latest successor, or never.
func (l *level) bound(p position, s shove) int32 {
	f, filled := l.floor, l.walker.filled
	if !f.canMove(f.game.Beside(s.box, s.move), filled) && f.jammed(p[1:], filled) != 0 {
		return never
	}
	return l.matcher.pushes(p[1:])
}

// A search numbers the positions from 0, which is its first.
type search struct {
	*level
	budget    budget.Budget
	positions play.Set
	ways      []way // by position

	// rank says when a position has its turn, or never.
	rank func(way) int32
}

// A way is the best known to a position.
type way struct {
	parent     int32
	last       shove
	moves      int32
	pushesLeft int32 // at least
}

const (
	nowhere     = -1
	perPosition = 72 // a way and its places in the queue, as their slices grow
)

func fewestMoves(w way) int32 { return min(w.moves+w.pushesLeft, never) }

// run goes on from each position that has not won, by rank, and returns the first at which stop holds.
func (s *search) run(first position, stop func(int32) (bool, error)) (int32, error) {
	var queue buckets.Queue[int32]
	s.positions.Add(first)
	s.ways = []way{{parent: nowhere, pushesLeft: s.matcher.pushes(first[1:])}}
	enqueue := func(w way, p int32) {
		if rank := s.rank(w); rank < never {
			queue.Push(int64(rank), p)
		}
	}
	enqueue(s.ways[0], 0)
	dropsDead, scratch := s.rank(way{pushesLeft: never}) == never, first.Clone()
	for !queue.IsEmpty() {
		rank, from := queue.Pop()
		if rank != int64(s.rank(s.ways[from])) { // a better way has been found
			continue
		}
		if found, err := stop(from); found || err != nil {
			return from, err
		}
		if s.ways[from].pushesLeft == 0 {
			continue
		}
		here := s.positions.At(from)
		s.walker.walk(here, false)
		for by, there := range s.walker.successors(here, scratch) {
			if dropsDead && s.floor.Dead(s.floor.game.Beside(by.box, by.move)) {
				continue
			}
			w := way{parent: from, last: by, moves: s.ways[from].moves + by.moves}
			if to, isNew := s.positions.Add(there); isNew {
				w.pushesLeft = s.bound(there, by)
				s.ways = append(s.ways, w)
				s.budget.Spend(there.Bytes() + perPosition)
				enqueue(w, to)
			} else if w.pushesLeft = s.ways[to].pushesLeft; s.rank(w) < s.rank(s.ways[to]) {
				s.ways[to] = w
				enqueue(w, to)
			}
		}
		if err := s.budget.Check(); err != nil {
			return nowhere, err
		}
	}
	return nowhere, nil
}

func (s *search) wins(p int32) (bool, error) { return s.ways[p].pushesLeft == 0, nil }

func (s *search) route(p int32) string {
	var moves []play.Move
	for w := s.ways[p]; w.parent != nowhere; w = s.ways[w.parent] {
		moves = s.walker.spellBackwards(moves, s.positions.At(w.parent), w.last)
	}
	slices.Reverse(moves)
	return play.Spell(moves)
}

// Shortest returns a route of the fewest moves, if there is one.
func Shortest(game *play.Game, b budget.Budget) (route string, winnable bool, err error) {
	if game.Count(grid.Box) < len(game.CellsWith(grid.Target)) {
		return "", false, nil
	}
	l, err := newLevel(game, &b)
	if err != nil {
		return "", false, err
	}
	defer l.walker.release()
	s := search{level: l, budget: b, rank: fewestMoves}
	won, err := s.run(l.first, s.wins)
	if won == nowhere || err != nil {
		return "", false, err
	}
	return s.route(won), true, nil
}
