package push

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/buckets"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// An order says which position has its turn first.
type order struct {
	perMove, perPushLeft int32
	seesLost             bool // it goes on to positions that are known to be lost
}

var (
	fewestMoves = order{perMove: 1, perPushLeft: 1}
	anyWin      = order{perPushLeft: 1}
	nearest     = order{perMove: 1, seesLost: true}
)

// A search numbers its ways from 0, which is to the first position. The positions
// that have their boxes alike share a layout.
type search struct {
	*level
	order
	budget budget.Budget
	queue  buckets.Queue[int32]

	boxes   play.Set // by layout
	layouts []layout
	ways    []way

	sawLost bool // a position that is known to be lost
}

type layout struct {
	pushesLeft int32 // at least, or never
	latest     int32 // of the ways to it
}

// A way is the best known to a position.
type way struct {
	last           shove // its moves count from the first position
	layout, parent int32
	earlier        int32 // another way to the layout
	outdone        bool
}

const (
	nowhere = -1
	perWay  = 96 // with its places in the queue, as their slices grow
)

func (s *search) rank(w *way) int64 {
	return int64(s.perMove*w.last.moves + s.perPushLeft*s.layouts[w.layout].pushesLeft)
}

func (s *search) wins(w int32) bool { return s.layouts[s.ways[w].layout].pushesLeft == 0 }

// position writes that of a way over another.
func (s *search) position(w int32, p position) position {
	p.Place(s.ways[w].last.box)
	copy(p[1:], s.boxes.At(s.ways[w].layout))
	return p
}

// run goes on from each position that has not won, and returns the first at which stop holds.
func (s *search) run(first position, stop func(way int32) (bool, error)) (int32, error) {
	here, there := first.Clone(), first.Clone()
	if err := s.offer(first, way{last: shove{box: first.At()}, parent: nowhere}); err != nil {
		return nowhere, err
	}
	for taken := 0; !s.queue.IsEmpty(); taken++ {
		rank, from := s.queue.Pop()
		if w := &s.ways[from]; w.outdone || rank != s.rank(w) {
			continue
		}
		if found, err := stop(from); found || err != nil {
			return from, err
		}
		if !s.wins(from) {
			if err := s.goOn(from, s.position(from, here), there); err != nil {
				return nowhere, err
			}
		}
		if err := s.upkeep(taken); err != nil {
			return nowhere, err
		}
	}
	return nowhere, nil
}

func (s *search) upkeep(taken int) (err error) {
	if s.untilPairs--; s.untilPairs == 0 {
		s.pairs, err = newPairs(s.floor, s.walker, &s.budget)
		return err
	}
	if taken%64 == 0 {
		return s.budget.Check()
	}
	return s.budget.CheckMemory()
}

func (s *search) goOn(from int32, here, there position) error {
	welcome, moves := s.welcome, s.ways[from].last.moves
	if s.seesLost {
		welcome = s.floor.takes
	}
	shoves := s.walker.shovesFrom(here, welcome)
	for other := s.layouts[s.ways[from].layout].latest; other != nowhere; other = s.ways[other].earlier {
		if w := &s.ways[other]; s.walker.reached(w.last.box) && (s.perMove == 0 || moves+s.walker.moves[w.last.box]-1 <= w.last.moves) {
			w.outdone = true // the walk from here is as quick
		}
	}
	for _, by := range shoves {
		if by.after(here, there); !s.seesLost && s.pairs != nil && s.pairs.rulesOut(there, by.to) {
			continue
		}
		by.moves += moves
		if err := s.offer(there, way{last: by, parent: from}); err != nil {
			return err
		}
	}
	return nil
}

// offer queues a way to a position, if it is the best so far.
func (s *search) offer(p position, w way) error {
	var isNew bool
	if w.layout, isNew = s.boxes.Add(p[1:]); isNew {
		if err := s.addLayout(p[1:], w.last.to); err != nil {
			return err
		}
	}
	l := &s.layouts[w.layout]
	if l.pushesLeft == never {
		if s.sawLost = true; !s.seesLost {
			return nil
		}
	}
	number := l.latest
	for number != nowhere && s.ways[number].last.box != w.last.box {
		number = s.ways[number].earlier
	}
	switch {
	case number == nowhere:
		number, w.earlier = int32(len(s.ways)), l.latest
		s.ways, l.latest = append(s.ways, w), number
		s.budget.Spend(perWay)
	case s.rank(&w) < s.rank(&s.ways[number]):
		w.earlier = s.ways[number].earlier
		s.ways[number] = w
	default:
		return nil
	}
	s.queue.Push(s.rank(&w), number)
	return nil
}

// addLayout checks the limits, since among many boxes the shoves from one position can pass them.
func (s *search) addLayout(boxes play.State, pushed grid.Cell) error {
	s.budget.Spend(boxes.Bytes() + 28)
	if err := s.budget.CheckMemory(); err != nil {
		return err
	}
	pushesLeft, err := s.bound(boxes, pushed, &s.budget)
	s.layouts = append(s.layouts, layout{pushesLeft, nowhere})
	return err
}

func (s *search) route(last int32) string {
	var moves []play.Move
	p := s.first.Clone()
	for w := s.ways[last]; w.parent != nowhere; w = s.ways[w.parent] {
		moves = s.walker.spellBackwards(moves, s.position(w.parent, p), w.last)
	}
	slices.Reverse(moves)
	return play.Spell(moves)
}
