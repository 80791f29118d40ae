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
	Winnable bool
	Route    string       // if it is winnable
	Region   board.Region // if it is not
}

// Solve answers a board. Winnable is right even with the error of a limit.
//
// A flood usually comes first, since it settles an unsolvable maze far sooner
// than a search that tries every key set.
func Solve(b *board.Board) (Answer, error) {
	e := pool.Get(b.Height * b.Width)
	defer e.release(b)

	var flooded board.Region
	if !worthSearchingFirst(b) {
		flooded = b.Explore(0)
		if !flooded.Won {
			return Answer{Region: flooded}, nil
		}
	}
	e.puzzle.reduce(b, doorsLocked)
	e.puzzle.learnFrom(flooded)
	route, err := e.search()
	if err == nil {
		return Answer{Winnable: true, Route: string(route)}, nil
	}
	if !flooded.Won {
		flooded = b.Explore(0)
	}
	if !flooded.Won {
		return Answer{Region: flooded}, nil
	}
	return Answer{Winnable: true}, err
}

// OpenSteps returns the fewest moves with every door open, on a board where
// that leaves a route.
func OpenSteps(b *board.Board) (int, error) {
	e := pool.Get(b.Height * b.Width)
	defer e.release(b)
	e.puzzle.reduce(b, doorsOpen)
	route, err := e.search()
	return len(route), err
}

// worthSearchingFirst reports whether a route is likely, and a flood would be a
// large part of the whole search.
func worthSearchingFirst(b *board.Board) bool {
	if b.AllKeys || b.Exits == nil || !b.KeysPresent.Covers(b.ExitNeeds|b.DoorsPresent) || b.KeysPresent.Len() > fewKinds {
		return false
	}
	return b.Narrow || b.Folded() && b.Landmarks <= fewInTheOpen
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
	if max(cap(e.graph.legs), cap(e.landmarks.nodes), cap(e.landmarks.distances)) > 1<<15 {
		e.graph, e.landmarks = graph{}, landmarkSearch{}
	}
	pool.Put(b.Height*b.Width, e)
}

// errNoRoute never leaves Solve, which then has the flood show it.
var errNoRoute = errors.New("kept: no route")

// search returns a shortest route, good until the engines are released.
func (e *engines) search() ([]byte, error) {
	p := &e.puzzle
	if err := p.board.Check(); err != nil {
		return nil, err
	}
	switch {
	case p.collect && p.kinds == 0:
		return nil, nil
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
	case 1+p.landmarks+p.board.ExitCount > maxTableLandmarks:
		return false
	case p.board.Narrow:
		return p.landmarks < 4<<p.kinds
	}
	return p.landmarks < min(1<<p.kinds, fewInTheOpen)
}
