package canvas

import (
	"fmt"
	"image"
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
	var door []image.Point
	isDoor := c.isSpentDoor(&c.paints[b])
	c.visit = func(x, y int) {
		if covered.add(x, y, c.put(b, x, y)); isDoor {
			door = append(door, image.Pt(x, y))
		}
	}
	s.draw(&c.raster)
	if c.paints[b].role() == grid.Wall {
		c.closeSeams(b, s)
	}
	if c.strokes > MaxStrokes {
		return ErrTooManyStrokes
	}
	c.judge(&c.paints[b], &covered)
	if isDoor && covered.several {
		c.widen(&c.paints[b], door)
	}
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
	case *cell != 0 && under.isBareTarget() || over.isBareTarget() && *cell != 0 && !under.isGround():
		role := under.role()
		if both := c.onTarget(*cell, b); both == 0 {
			c.refuseClash(clash{*cell, b, x, y})
		} else {
			delete(c.inWalls, i)
			*cell = both
		}
		return role
	case under.role() == grid.Floor || *cell == 0 && (over.isCell || under.role() != grid.Wall):
		*cell = b
		return grid.Floor
	case under.role() == grid.Wall && over.isSingle():
		c.inWalls[i], *cell = clash{*cell, b, x, y}, b
	case under.role() == grid.Wall && (over.isGround() || over.isOpening()):
		*cell = b
	case over.role() == grid.Floor:
		delete(c.inWalls, i)
	case over.symbol != under.symbol || c.isSpent(over.tile, grid.Key) || over.role() == grid.Box:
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
	case !v.painted && (p.isSingle() || p.role() == grid.Exit || p.isTarget):
		c.refuse("%v lies outside the level", p)
	case p.isOpening() && v.someWall && v.someFloor:
		c.refuse("%v at %s covers both wall and floor, so it would cut a hole in the wall", p, c.words(v.x, v.y))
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
