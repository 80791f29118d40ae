package canvas

import (
	"fmt"
	"math"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// Paint puts a thing on the cells of its shape, or on the one that holds its
// centre if it is single.
func (c *Canvas) Paint(b Brush, s Shape) error {
	box := s.bounds()
	switch {
	case b == 0:
		return nil
	case !box.isNear():
		return errFarAway
	case c.IsSingle(b) || box.isUnderACell():
		c.PaintCell(b, box.centre())
		return nil
	}
	var covered cover
	c.visit = func(x, y int) { covered.add(x, y, c.put(b, x, y)) }
	s.draw(&c.raster)
	if c.paints[b].role() == grid.Wall {
		c.closeSeams(b, s)
	}
	if c.strokes > MaxStrokes {
		return ErrTooManyStrokes
	}
	c.judge(&c.paints[b], &covered)
	return nil
}

// closeSeams paints a centre that lies on the edges of walls, once they cover all sides of it.
func (c *Canvas) closeSeams(b Brush, s Shape) {
	const allSides = 1<<len(nudges) - 1
	if !s.mayGraze() {
		return
	}
	for side, nudge := range nudges {
		c.visit = func(x, y int) {
			if cell := c.index(x, y); c.cells[cell] != b {
				if c.grazed[cell] |= 1 << side; c.grazed[cell] == allSides {
					c.put(b, x, y)
				}
			}
		}
		s.moved(nudge).draw(&c.raster)
	}
}

func (c *Canvas) index(x, y int) int { return (y-c.top)*(c.right-c.left) + x - c.left }

// PaintCell puts a thing on the cell that holds a point.
func (c *Canvas) PaintCell(b Brush, at Point) {
	x, y := math.Floor(at.X+slack), math.Floor(at.Y+slack)
	switch {
	case b == 0:
	case float64(c.left) <= x && x < float64(c.right) && float64(c.top) <= y && y < float64(c.bottom):
		c.put(b, int(x), int(y))
	default:
		c.judge(&c.paints[b], new(cover))
	}
}

// put paints a cell, and returns the role of what was in it.
func (c *Canvas) put(b Brush, x, y int) grid.Role {
	i := c.index(x, y)
	cell := &c.cells[i]
	under, over := &c.paints[*cell], &c.paints[b]
	c.walled = c.walled || over.role() == grid.Wall
	switch {
	case under.role() == grid.Floor || *cell == 0 && (over.isCell || under.role() != grid.Wall):
		*cell = b
		return grid.Floor
	case under.role() == grid.Wall && over.isSingle():
		c.inWalls[i], *cell = clash{*cell, b, x, y}, b
	case under.role() == grid.Wall && (over.isGround() || over.isOpening()):
		*cell = b
	case over.role() == grid.Floor:
		delete(c.inWalls, i)
	case over.symbol != under.symbol || c.isSpent(over.tile, grid.Key):
		c.refuseClash(clash{*cell, b, x, y})
	}
	return under.role()
}

// A cover is what the cells of one shape held before.
type cover struct {
	x, y                int // of the first
	painted, several    bool
	someWall, someFloor bool
}

func (v *cover) add(x, y int, under grid.Role) {
	if !v.painted {
		v.x, v.y, v.painted = x, y, true
	}
	v.several = v.several || x != v.x || y != v.y
	v.someWall = v.someWall || under == grid.Wall
	v.someFloor = v.someFloor || under == grid.Floor
}

// judge refuses a thing that cannot be where its shape is. Outside the level,
// only what play could use or reach matters.
func (c *Canvas) judge(p *paint, v *cover) {
	switch {
	case !v.painted && (p.isSingle() || p.role() == grid.Exit):
		c.refuse("%v lies outside the level", p)
	case p.isOpening() && v.someWall && v.someFloor:
		c.refuse("%v at %s covers both wall and floor, so it would cut a hole in the wall", p, c.words(v.x, v.y))
	case c.isSpent(p.tile, grid.Door) && v.several:
		c.refuse("%v at %s covers several cells, and each of them would use up a key; make it one cell", p, c.words(v.x, v.y))
	}
}

// A clash is two things in one cell.
type clash struct {
	under, over Brush
	x, y        int
}

func (c *Canvas) refuseClash(k clash) {
	if c.clashes > 0 { // there may be millions, and only the first is worded
		c.clashes++
		return
	}
	c.refuse("%v and %v share the cell at %s", &c.paints[k.under], &c.paints[k.over], c.words(k.x, k.y))
}

func (c *Canvas) words(x, y int) string {
	return grid.Place{Row: y - c.top, Column: x - c.left}.Words()
}

func (c *Canvas) refuse(format string, args ...any) {
	if c.clashes++; c.clashes == 1 {
		c.clash = fmt.Sprintf(format, args...)
	}
}
