// Package kept finds shortest routes where every key is kept for good and
// every move can be undone. It has three engines, and chooses among them by
// what it counts on the board, never by the CPU.
package kept

import (
	"errors"
	"math"

	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// An Answer is a shortest route, or the flood that shows there is none.
type Answer struct {
	Winnable        bool
	Steps           int          // if it is winnable
	Route, KeyOrder string       // if they were also asked for
	Region          board.Region // if it is not
}

// Asked says how much of a shortest route is wanted. Walking it back is a seventh of a typical solve.
type Asked bool

// What may be asked.
const (
	ItsSteps Asked = false
	ItsMoves Asked = true
)

// Solve answers a board. Winnable is right even with the error of a limit.
func Solve(b *board.Board, asked Asked) (Answer, error) {
	e := pool.Get(b.Height * b.Width)
	defer e.release(b)
	p := &e.puzzle
	p.reduce(b, doorsLocked, asked)
	if worthFloodingFirst(p) && !p.hasRoute() {
		return Answer{Region: p.flooded}, nil
	}
	found, err := e.search()
	switch {
	case err == nil && asked == ItsSteps:
		return Answer{Winnable: true, Steps: found.steps}, nil
	case err == nil:
		moves, keyOrder := found.spell(p)
		return Answer{Winnable: true, Steps: found.steps, Route: moves, KeyOrder: keyOrder}, nil
	case p.hasRoute():
		return Answer{Winnable: true}, err
	}
	return Answer{Region: p.flooded}, nil
}

// IsQuick reports whether Solve takes time in proportion to a board's size.
func IsQuick(b *board.Board) bool {
	if b.KeysPresent.Len() <= fewKinds {
		return true
	}
	defer b.Reset()
	e := pool.Get(b.Height * b.Width)
	defer e.release(b)
	e.puzzle.reduce(b, doorsLocked, ItsSteps)
	return !e.puzzle.hasRoute()
}

// OpenSteps returns the fewest moves with every door open, on a board where
// that leaves a route.
func OpenSteps(b *board.Board) (int, error) {
	e := pool.Get(b.Height * b.Width)
	defer e.release(b)
	e.puzzle.reduce(b, doorsOpen, ItsSteps)
	e.puzzle.flooded.Won = true
	found, err := e.search()
	return found.steps, err
}

// worthFloodingFirst reports whether a route is in doubt, or whether a search
// would take far longer than a flood to show that there is none.
func worthFloodingFirst(p *puzzle) bool {
	b := p.board
	return b.AllKeys || b.Exits == nil || !b.KeysPresent.Covers(b.ExitNeeds|b.DoorsPresent) ||
		p.kinds > fewKinds || p.keyCells > maxUnwindowedKeys
}

// engines keep their tables from one maze to the next.
type engines struct {
	puzzle    puzzle
	graph     graph
	keySets   keySetSearch
	orders    orderSearch
	landmarks landmarkSearch
}

var pool wave.Pool[engines]

// release lets go of tables that one hard maze blew up. The pool's size classes
// cannot, since their size does not follow from the size of the maze.
func (e *engines) release(b *board.Board) {
	if max(cap(e.graph.legs), cap(e.landmarks.nodes), cap(e.landmarks.toExit)) > 1<<15 {
		e.graph, e.landmarks = graph{}, landmarkSearch{}
	}
	pool.Put(b.Height*b.Width, e)
}

// errNoRoute never leaves Solve, which then has the flood show it.
var errNoRoute = errors.New("kept: no route")

// search returns a shortest route.
func (e *engines) search() (route, error) {
	p := &e.puzzle
	if err := p.board.Check(); err != nil {
		return route{}, err
	}
	switch {
	case p.collect && p.kinds == 0:
		return route{}, nil
	case p.kinds > fewKinds:
		return e.landmarks.search(p, &e.graph)
	case fewLandmarks(p):
		return e.orders.search(p, &e.graph)
	}
	return e.keySets.search(p)
}

const (
	fewKinds     = 6  // as many as give each key set a wave
	fewInTheOpen = 24 // about how many landmarks are worth a wave each on open ground

	// farAway is the distance to what cannot be reached. It leaves room for sums.
	farAway = math.MaxInt32 / 2
)

// fewLandmarks reports whether a wave per landmark is likely to be less work
// than a wave per key set. In narrow passages a landmark's wave soon ends at
// the next ones, so more of them still pay.
func fewLandmarks(p *puzzle) bool {
	switch {
	case 1+p.landmarks+p.board.ExitCount > maxAtlasLandmarks:
		return false
	case p.kinds == 0: // one wave will do, but a tiled one is slow in a passage that seldom forks
		return !p.board.Folded() && p.board.Texture().Narrow && !p.board.Texture().Bushy
	case p.board.Texture().Narrow:
		return p.landmarks < 4<<p.kinds
	}
	return p.landmarks < min(1<<p.kinds, fewInTheOpen)
}
