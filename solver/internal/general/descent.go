package general

import (
	"slices"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// onlyDescends reports whether nothing can change in a game but that the keys
// of one kind get fewer.
func onlyDescends(game *play.Game) bool {
	return game.Count(grid.Key)+game.Count(grid.Item)+game.Count(grid.Switch) == 0 &&
		game.Spent.Len() <= 1 && game.ExitNeeds == 0 && game.Tiles[game.Start] != grid.ExitTile
}

// A descent searches such a game. A shortest route then never comes back to a
// cell, so it does not matter which doors it opened, only how many. That makes
// a million breakable walls as cheap as floor.
//
// It is A* by moves and then by keys used. A cell is worth entering again only
// with more keys left, and the visited buffer has the most that it has seen.
type descent struct {
	walker *walker
	budget *budget.Budget
	toGoal []int32
	tolls  [grid.TileCount]int32 // the keys that entering a tile takes
	keys   int32

	trail []footprint
	queue queue[footprint]
}

// A footprint is a move to a cell.
type footprint struct {
	at     grid.Cell
	before int32 // the footprint before this one, and in the low two bits the move from it
}

func descend(game *play.Game, b budget.Budget) (route []byte, found bool, err error) {
	d := newDescent(game, &b)
	defer d.walker.release()
	d.toGoal = d.walker.distancesToGoal(&b)
	if found, err = d.run(); !found {
		return nil, false, err
	}
	for i := len(d.trail) - 1; i > 0; i = int(d.trail[i].before >> 2) {
		route = append(route, play.Move(d.trail[i].before&3).Letter())
	}
	slices.Reverse(route)
	return route, true, nil
}

// descendEverywhere returns, by cell, where one can stand in a game that cannot be won.
func descendEverywhere(game *play.Game, b budget.Budget) (stood []bool, err error) {
	d := newDescent(game, &b)
	defer d.walker.release()
	_, err = d.run()
	stood = make([]bool, len(game.Tiles))
	for _, f := range d.trail {
		stood[f.at] = true
	}
	return stood, err
}

func newDescent(game *play.Game, b *budget.Budget) *descent {
	d, first := &descent{walker: borrowWalker(game, b), budget: b}, game.First()
	if game.Spent != 0 {
		d.keys = int32(game.InHand(first, game.Spent.First()))
	}
	for tile, cells := range game.Counts {
		if cells > 0 && game.Meet(first, game.Marks[slices.IndexFunc(game.Marks, func(at grid.Cell) bool { return game.Tiles[at] == grid.Tile(tile) })]) == play.OpenedDoor {
			d.tolls[tile] = 1
		}
	}
	return d
}

// run stops when the last footprint is on an exit. With no distances to the
// goal, moves cost nothing, and each cell is entered once.
func (d *descent) run() (found bool, err error) {
	d.walker.begin()
	g := d.walker.game
	d.offer(footprint{at: g.Start}, 0, 0)
	for !d.queue.isEmpty() {
		cost, f := d.queue.pop()
		used, here := int32(cost), int32(len(d.trail))
		if !d.improves(f.at, used) {
			continue
		}
		d.walker.visited[f.at], d.trail = visit{d.walker.round, way(used)}, append(d.trail, f)
		if g.Tiles[f.at] == grid.ExitTile {
			return true, nil
		}
		steps := int32(cost>>32) - d.remaining(f.at)
		for _, move := range play.Moves {
			entered, allowed := g.Ahead(f.at, move)
			at, more := g.Landing(entered), used+d.tolls[g.Tiles[entered]%grid.TileCount]
			if allowed && more <= d.keys && d.improves(at, more) {
				d.offer(footprint{at, here<<2 | int32(move)}, steps+1, more)
			}
		}
		if here%4096 == 4095 {
			d.budget.Spend(4096 * 24)
			if err := d.budget.Check(); err != nil {
				return false, err
			}
		}
	}
	return false, nil
}

func (d *descent) remaining(at grid.Cell) int32 {
	if d.toGoal == nil {
		return 0
	}
	return d.toGoal[at]
}

func (d *descent) offer(f footprint, steps, used int32) {
	switch remaining := d.remaining(f.at); {
	case d.toGoal == nil:
		d.queue.push(int64(used), f)
	case remaining < far:
		d.queue.push(int64(steps+remaining)<<32|int64(used), f)
	}
}

func (d *descent) improves(at grid.Cell, used int32) bool {
	v := d.walker.visited[at]
	return v.round != d.walker.round || way(used) < v.way
}
