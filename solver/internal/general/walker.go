package general

import (
	"math"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// far is the distance to what cannot be reached. It leaves room for sums.
const far = math.MaxInt32 / 4

// A walker runs breadth-first searches cell by cell, since waves cannot follow
// one-way cells and portals. Its visited buffer is pooled, and has 64 bits a cell.
type walker struct {
	game    *play.Game
	visited []visit
	queue   []grid.Cell
	unseen  visit // no visit up to this one is of the last search, so the buffer is never cleared
}

// A visit says how a search came to a cell. From the top it has the number of the
// search, its moves counted down, whether it is in a shadow, and the last move.
// So of two visits the one to keep is the greater, and choosing needs no branch.
type visit uint64

const (
	shadowed visit = 4
	oneStep  visit = 8
	noSteps  visit = math.MaxUint32 &^ (oneStep - 1)
)

func (v visit) steps() int32    { return int32(^uint32(v) / uint32(oneStep)) }
func (v visit) last() play.Move { return play.Move(v & 3) }

var walkers wave.Pool[walker]

// walkerBytes is the memory of a walker for each cell.
const walkerBytes = 12

func borrowWalker(game *play.Game) *walker {
	cells := len(game.Tiles)
	w := walkers.Get(cells)
	if len(w.visited) < cells || w.unseen > math.MaxInt64 {
		*w = walker{visited: make([]visit, cells), queue: make([]grid.Cell, cells+2)}
	}
	w.game = game
	return w
}

func (w *walker) release() {
	cells := len(w.game.Tiles)
	w.game = nil
	walkers.Put(cells, w)
}

// begin starts a search, and returns the visit of its sources.
func (w *walker) begin() visit {
	w.unseen += 1 << 32
	return w.unseen | noSteps
}

// steps returns how far the last search found a cell to be.
func (w *walker) steps(at grid.Cell) int32 {
	if v := w.visited[at]; v > w.unseen {
		return v.steps()
	}
	return far
}

// spread offers a visit to each cell that lies one of some moves from another,
// and returns where the queue ends once it has those that are new. down and right
// are what those moves add to a cell. Walls cannot be predicted, so it does not branch.
func (w *walker) spread(end int, at, down, right grid.Cell, moves uint8, next visit) int {
	visited, queue, unseen := w.visited, w.queue, w.unseen
	offer := func(to grid.Cell, move play.Move) {
		known := visited[to]
		best := max(known, (next|visit(move))&-visit(moves>>move&1))
		visited[to], queue[end] = best, to
		end += int((unseen - best) &^ (unseen - known) >> 63)
	}
	offer(at-down, play.Up)
	offer(at+down, play.Down)
	offer(at-right, play.Left)
	offer(at+right, play.Right)
	return end
}

// measure finds how far each cell is from the nearest of some others, with every
// door and gate open.
func (w *walker) measure(targets []grid.Cell) {
	g, first, down := w.game, w.begin(), grid.Cell(w.game.Stride())
	for _, at := range targets {
		w.visited[at] = first
	}
	for i, end := 0, copy(w.queue, targets); i < end; i++ {
		entered, next := g.Landing(w.queue[i]), w.visited[w.queue[i]]&^(oneStep-1)-oneStep
		end = w.spread(end, entered, -down, -1, g.WaysIn(entered), next)
	}
}

// retrace fills route with the last moves by which a survey came to a cell.
func (w *walker) retrace(at grid.Cell, route []byte) {
	for i := len(route) - 1; i >= 0; i-- {
		entered := w.game.Landing(at)
		last := w.visited[entered].last()
		route[i], at = last.Letter(), w.game.Beside(entered, last.Opposite())
	}
}

// exits returns the cells at which play can end, or none if it can end anywhere.
func exits(game *play.Game) (cells []grid.Cell) {
	if game.Goal != grid.ReachExit {
		return nil
	}
	return cellsOf(game, grid.ExitTile)
}

func cellsOf(game *play.Game, tile grid.Tile) (cells []grid.Cell) {
	for _, at := range game.Marks {
		if game.Tiles[at] == tile {
			cells = append(cells, at)
		}
	}
	return cells
}

// distancesToGoal returns, by cell, the moves to an exit with everything open.
func (w *walker) distancesToGoal() []int32 {
	distances := make([]int32, len(w.game.Tiles))
	if w.game.Goal == grid.ReachExit {
		w.measure(exits(w.game))
		for at := range distances {
			distances[at] = w.steps(grid.Cell(at))
		}
	}
	return distances
}
