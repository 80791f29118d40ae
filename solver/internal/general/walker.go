package general

import (
	"math"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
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
	round   uint32 // a visit from an earlier round is none, so the buffer is never cleared
}

type visit struct {
	round uint32
	way   way
}

// A way is how a search came to a cell: its moves, the last of them, and a flag.
type way uint32

const (
	wayShift     = 3
	shadowed way = 4
)

func newWay(steps int32, last play.Move) way { return way(steps)<<wayShift | way(last) }

func (w way) steps() int32    { return int32(w >> wayShift) }
func (w way) last() play.Move { return play.Move(w & 3) }

var walkers wave.Pool[walker]

func borrowWalker(game *play.Game, b *budget.Budget) *walker {
	cells := len(game.Tiles)
	w := walkers.Get(cells)
	if len(w.visited) < cells || w.round > math.MaxInt32 {
		*w = walker{visited: make([]visit, cells), queue: make([]grid.Cell, 0, cells+1)}
	}
	w.game = game
	b.Spend(12 * cells)
	return w
}

func (w *walker) release() {
	cells := len(w.game.Tiles)
	w.game = nil
	walkers.Put(cells, w)
}

func (w *walker) begin() {
	w.round++
	w.queue = w.queue[:0]
}

// steps returns how far the last search found a cell to be.
func (w *walker) steps(at grid.Cell) int32 {
	if v := w.visited[at]; v.round == w.round {
		return v.way.steps()
	}
	return far
}

// measure finds how far each cell is from the nearest of some others, with every
// door and gate open.
func (w *walker) measure(targets []grid.Cell) {
	w.begin()
	g, visited, round, queue := w.game, w.visited, w.round, w.queue
	for _, at := range targets {
		visited[at], queue = visit{round: round}, append(queue, at)
	}
	for i := 0; i < len(queue); i++ {
		entered, next := g.Landing(queue[i]), visited[queue[i]].way+1<<wayShift
		for _, move := range play.Moves {
			from := g.Beside(entered, move.Opposite())
			if _, allowed := g.Ahead(from, move); allowed && visited[from].round != round {
				visited[from], queue = visit{round, next}, append(queue, from)
			}
		}
	}
}

// retrace fills route with the last moves by which the last search came to a cell.
func (w *walker) retrace(at grid.Cell, route []byte) {
	for i := len(route) - 1; i >= 0; i-- {
		last := w.visited[at].way.last()
		route[i], at = last.Letter(), w.game.Beside(w.game.Landing(at), last.Opposite())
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
func (w *walker) distancesToGoal(b *budget.Budget) []int32 {
	distances := make([]int32, len(w.game.Tiles))
	b.Spend(4 * len(distances))
	if w.game.Goal == grid.ReachExit {
		w.measure(exits(w.game))
		for at := range distances {
			distances[at] = w.steps(grid.Cell(at))
		}
	}
	return distances
}
