package general

import (
	"image"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/buckets"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/reach"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// DescentNeeds are the traits that Descend and DescendEverywhere need.
const DescentNeeds = play.Steps | play.OnGround | play.OnlyTolls

// A descent searches a game of tolls. A shortest route there never comes back to a
// cell, so it does not matter which doors it opened, only how many. That makes
// a million breakable walls as cheap as floor.
//
// It is A* by moves and then by keys used. A cell is worth entering again only
// with more keys left, so each keeps the most that it has seen.
type descent struct {
	game   *play.Game
	budget *budget.Budget
	tolls  [256]uint8 // by tile, the keys that it takes
	keys   int32

	// target has every exit. The bound is the way there as if there were no walls.
	target   image.Rectangle
	moveCost int64 // 0 where only the keys matter

	trail [][]footprint
	queue buckets.Queue[footprint]
}

// A footprint is a move to a cell.
type footprint struct {
	at     grid.Cell
	before uint32 // the footprint before this one, and in the low two bits the move from it
}

const (
	trailPage = 1 << 12
	oneMove   = 1 << 32 // a cost has the keys used in its low half
)

var headings = [...]image.Point{play.Up: {0, -1}, play.Down: {0, 1}, play.Left: {-1, 0}, play.Right: {1, 0}}

func newDescent(game *play.Game, b *budget.Budget) *descent {
	d := &descent{game: game, budget: b, target: image.Rect(0, 0, game.Width, game.Height)}
	if kind := game.Spent.First(); game.Spent != 0 {
		d.tolls[grid.Door.Tile(kind)], d.keys = 1, int32(game.StartKeys[kind])
	}
	return d
}

// Descend returns a shortest route to an exit, if there is one.
func Descend(game *play.Game, b budget.Budget) (_ string, found bool, err error) {
	d := newDescent(game, &b)
	d.moveCost = oneMove
	if game.Traits.Has(play.NoJumps) {
		d.target = image.Rectangle{}
		for _, exit := range exits(game) {
			p := d.point(exit)
			d.target = d.target.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		}
	}
	last, found, err := d.run()
	var route []byte
	for ; found && last > 0; last = d.footprint(last).before >> 2 {
		route = append(route, play.Move(d.footprint(last).before&3).Letter())
	}
	slices.Reverse(route)
	return string(route), found, err
}

// DescendEverywhere returns where one can stand in a game that cannot
// be won. Moves cost nothing, so it enters each cell once.
func DescendEverywhere(game *play.Game, b budget.Budget) (reach.Region, error) {
	d := newDescent(game, &b)
	_, _, err := d.run()
	stood := make([]bool, len(game.Tiles))
	for _, page := range d.trail {
		for _, f := range page {
			stood[f.at] = true
		}
	}
	return reach.Region{Stood: stood}, err
}

// run returns the footprint on an exit.
func (d *descent) run() (last uint32, found bool, err error) {
	// A cell keeps 1 more than the keys left, in 16 bits, since this search is bound by the cache.
	if err := d.budget.Reserve(2 * len(d.game.Tiles)); err != nil {
		return 0, false, err
	}
	g, pooled := d.game, bestKeys.Get(len(d.game.Tiles))
	defer bestKeys.Put(len(g.Tiles), pooled)
	best := wave.Zeroed(*pooled, len(g.Tiles))
	*pooled = best
	worth := func(cost int64) uint16 { return uint16(d.keys + 1 - int32(cost)) }

	d.queue.Push(0, footprint{at: g.Start})
	for here := uint32(0); !d.queue.IsEmpty(); {
		cost, f := d.queue.Pop()
		if worth(cost) <= best[f.at] {
			continue
		}
		best[f.at] = worth(cost)
		if err := d.extendTrail(here, f); err != nil || g.Tiles[f.at] == grid.ExitTile {
			return here, err == nil, err
		}
		p := d.point(f.at)
		for _, move := range play.Moves {
			entered, allowed := g.Facing(f.at, move)
			next := cost + int64(d.tolls[g.Tiles[entered]])
			if at := g.Landing(entered); allowed && worth(next) > best[at] {
				d.queue.Push(next+d.moveCost*d.slack(p, move), footprint{at, here<<2 | uint32(move)})
			}
		}
		here++
	}
	return 0, false, nil
}

var bestKeys wave.Pool[[]uint16]

func (d *descent) point(at grid.Cell) image.Point {
	stride := uint32(d.game.Stride())
	return image.Pt(int(uint32(at)%stride), int(uint32(at)/stride)-1)
}

// slack returns what a move adds to the bound on the whole route: nothing if it
// heads for the target, and two if it heads away.
func (d *descent) slack(p image.Point, move play.Move) int64 {
	distance := func(p image.Point) int {
		return max(d.target.Min.X-p.X, p.X+1-d.target.Max.X, 0) + max(d.target.Min.Y-p.Y, p.Y+1-d.target.Max.Y, 0)
	}
	return int64(1 + distance(p.Add(headings[move])) - distance(p))
}

func (d *descent) footprint(i uint32) footprint { return d.trail[i/trailPage][i%trailPage] }

func (d *descent) extendTrail(i uint32, f footprint) error {
	if i%trailPage == 0 {
		d.trail = append(d.trail, make([]footprint, 0, min(trailPage, len(d.game.Tiles))))
		d.budget.Spend(24 * cap(d.trail[i/trailPage])) // with the queue's share
		if err := d.budget.Check(); err != nil {
			return err
		}
	}
	d.trail[i/trailPage] = append(d.trail[i/trailPage], f)
	return nil
}
