// Package corners finds routes on a map with eight moves, as games have them:
// diagonals cut no corner and cost √2, and there is nothing but walls and floor.
//
// Some shortest route there bends only at the outer corners of walls, and between
// two of those goes diagonally and straight as if the map were open. So the search
// is A* over corners (Uras, Koenig and Hernández, "Subgoal Graphs", 2013). Which
// corners see each other is found when first needed and then kept, so the more
// routes a Chart is asked for, the less each costs. No route depends on that.
package corners

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/internal/maze/rays"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// Needs are the traits of a game that makes a Chart.
const Needs = play.Octile | play.OnGround

// A kind says what a cell is.
type kind uint8

const (
	open    kind = 1 << iota // it is no wall
	between                  // nor is it a corner
)

// A Chart is a map, whatever its start and exit. It is not safe for concurrent use.
type Chart struct {
	stride  int32
	offsets [len(play.Moves)]grid.Cell
	kinds   []kind  // by cell
	numbers []int32 // by cell: that of its corner in corners, or 0 until it has one
	rays    *rays.Rays

	corners []corner
	sights  []sight // what each corner sees

	search
}

// A corner is a cell that has a wall diagonally ahead, and none on the two sides between.
type corner struct {
	point
	firstSight, endSight int32 // endSight is -1 until they are known

	// These hold if round is that of the search at hand.
	round     uint32
	parent    int32
	paid      int64
	seesExit  uint32 // the round in which it last did
	arrivedBy uint8  // as in a sight
	done      bool
}

// A point is the place of a cell, in which rows count the border.
type point struct{ row, column int32 }

// NewChart returns that of a grid.
func NewChart(g *grid.Grid, b budget.Budget) (*Chart, error) {
	if err := b.Reserve(bytesPerCell * len(g.Tiles)); err != nil {
		return nil, err
	}
	c := &Chart{stride: int32(g.Stride()), kinds: make([]kind, len(g.Tiles)), numbers: make([]int32, len(g.Tiles)), corners: make([]corner, 1, 64)}
	c.offsets = [...]grid.Cell{play.Up: -grid.Cell(c.stride), play.Down: grid.Cell(c.stride), play.Left: -1, play.Right: 1}
	var byTile [256]kind
	for tile := range byTile {
		byTile[tile] = open
	}
	byTile[grid.WallTile] = 0
	for row := range g.Height {
		first := int(g.Cell(grid.Place{Row: row}))
		above, level, below := g.Tiles[first-g.Stride():][:g.Stride()], g.Tiles[first:][:g.Stride()], g.Tiles[first+g.Stride():][:g.Stride()]
		kinds := c.kinds[first:][:g.Width]
		var upLeft, left, downLeft kind
		up, here, down := byTile[above[0]], byTile[level[0]], byTile[below[0]]
		for i := range kinds {
			upRight, right, downRight := byTile[above[i+1]], byTile[level[i+1]], byTile[below[i+1]]
			isCorner := up&(left&^upLeft|right&^upRight) | down&(left&^downLeft|right&^downRight)
			kinds[i] = here | here&^isCorner*between
			upLeft, left, downLeft, up, here, down = up, here, down, upRight, right, downRight
		}
	}
	c.rays = rays.New(c.kinds, between, g.Stride())
	return c, nil
}

const bytesPerCell = 6

func (c *Chart) bytes() int {
	return bytesPerCell*len(c.kinds) + 80*len(c.corners) + 8*len(c.sights) + 32*len(c.heap) // as their slices grow
}

// IsOpen reports whether a cell is no wall.
func (c *Chart) IsOpen(at grid.Cell) bool { return c.kinds[at]&open != 0 }

func (c *Chart) point(at grid.Cell) point { return point{int32(at) / c.stride, int32(at) % c.stride} }

func (c *Chart) cell(p point) grid.Cell { return grid.Cell(p.row*c.stride + p.column) }

// number returns that of the corner on a cell.
func (c *Chart) number(at grid.Cell) int32 {
	if c.numbers[at] == 0 {
		c.numbers[at], c.corners = int32(len(c.corners)), append(c.corners, corner{point: c.point(at), endSight: -1})
	}
	return c.numbers[at]
}
