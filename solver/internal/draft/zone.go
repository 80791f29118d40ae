package draft

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// This file has the moves of flood.go backwards.

// growZone adds all that leads into the zone for nothing, and leaves the edits that do in its edge.
func (d *Draft) growZone() {
	c := &d.cutter
	for ; len(c.next)+len(c.marks) > 0 && !c.hitStart; c.depth++ {
		c.front, c.next = c.next, slices.Grow(c.front[:0], len(play.Moves)*len(c.next)+1)
		c.marks = slices.Grow(c.marks, len(play.Moves)*len(c.front)+1)
		if d.isPlain {
			d.spreadBack()
		} else {
			for _, at := range c.front {
				d.beforeTouching(at)
			}
		}
		d.Work += 4 + 3*len(c.front) + 3*len(c.marks)
		for _, at := range c.marks {
			d.beforePassing(at)
		}
		c.marks, c.hitStart = c.marks[:0], c.hitStart || c.zone[d.game.Start]&touched != 0
	}
}

// spreadBack is beforeTouching for the whole front, where moves are plain. Like spread, it has no branches.
func (d *Draft) spreadBack() {
	c, tiles, down := &d.cutter, d.tiles, grid.Cell(d.game.Stride())
	zone, next, marks := c.zone[:len(tiles)], c.next[:cap(c.next)], c.marks[:cap(c.marks)]
	floors, others := 0, len(c.marks)
	visit := func(from grid.Cell) {
		isNew, isFloor := ^zone[from]/passed&1, floorBit[tiles[from]]
		zone[from] |= passed | isFloor*touched
		next[floors], marks[others] = from, from
		floors, others = floors+int(isNew&isFloor), others+int(isNew&^isFloor)
	}
	for _, at := range c.front {
		visit(at - down)
		visit(at + down)
		visit(at - 1)
		visit(at + 1)
	}
	c.next, c.marks = next[:floors], marks[:others]
}

func (d *Draft) beforeTouching(at grid.Cell) {
	for _, move := range d.game.Directions() {
		switch from := d.game.Beside(at, move.Opposite()); {
		case d.isSolid(from) || !d.joins(from, move):
		case d.followsArrow(from, move):
			d.cutter.addTouched(from)
		default:
			d.cutter.addPassed(from)
		}
	}
	d.Work += 8
}

func (d *Draft) followsArrow(from grid.Cell, move play.Move) bool {
	return !move.Diagonal() && d.tiles[from] == grid.OneWay.Tile(int(move))
}

func (d *Draft) beforePassing(at grid.Cell) {
	c, tile := &d.cutter, d.tiles[at]
	switch role := tile.Role(); {
	case role == grid.Portal:
		c.addTouched(d.game.Twins[at])
	case role == grid.Exit && d.stopsAtExits() && at != d.game.Start:
	case role == grid.Wall, role == grid.OneWay:
		d.beforeClearing(at)
	case d.survey.notes[at]&waited != 0:
		d.addFact(factOf(tile))
		d.beforeClearing(at)
	default:
		c.addTouched(at)
	}
}

func (d *Draft) beforeClearing(at grid.Cell) {
	switch c := &d.cutter; {
	case c.isGiven(at):
		c.addTouched(at)
	case d.mayClear(at):
		c.edge = append(c.edge, entry{Edit{at, grid.FloorTile}, c.depth})
	}
}

// isSolid reports whether a cell is a wall for good.
func (d *Draft) isSolid(at grid.Cell) bool { return d.tiles[at] == grid.WallTile && d.fixed[at] }

// isInside reports whether a cell can be touched only from within the zone, so that clearing it is no way in.
func (d *Draft) isInside(at grid.Cell) bool {
	for _, move := range d.game.Directions() {
		from, as := d.game.Beside(at, move.Opposite()), passed
		if !d.isPlain && d.followsArrow(from, move) {
			as = touched
		}
		if d.cutter.zone[from]&as == 0 && !d.isSolid(from) {
			return false
		}
	}
	return at != d.game.Start
}
