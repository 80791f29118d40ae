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
	for ; len(c.next) > 0 && !c.hitStart; c.depth++ {
		c.front, c.next = c.next, c.front[:0]
		d.Work += 3 * len(c.front)
		for _, s := range c.front {
			if s.as == passed {
				d.beforePassing(s.at)
			} else {
				d.beforeTouching(s.at)
			}
		}
	}
	c.edge = slices.DeleteFunc(c.edge, func(e entry) bool { return !e.AddsKey() && d.isInside(e.At) })
}

func (d *Draft) beforeTouching(at grid.Cell) {
	g, c := d.game, &d.cutter
	c.hitStart = c.hitStart || at == g.Start
	for _, move := range g.Directions() {
		from := g.Beside(at, move.Opposite())
		switch tile := d.tiles[from]; {
		case move.Diagonal() && (d.isSolid(from) || !d.joins(from, move)):
		case tile == grid.FloorTile:
			c.add(from, touched|passed)
		case tile.Role() == grid.OneWay && !d.turnsOnArrow(from, move):
			c.add(from, touched)
		case c.zone[from]&passed == 0:
			c.zone[from] |= passed
			d.beforePassing(from)
		}
	}
}

func (d *Draft) beforePassing(at grid.Cell) {
	c, tile := &d.cutter, d.tiles[at]
	switch role := tile.Role(); {
	case role == grid.Portal:
		c.add(d.game.Twins[at], touched)
	case role == grid.Exit && d.stopsAtExits() && at != d.game.Start:
	case role == grid.Wall, role == grid.OneWay:
		d.beforeClearing(at)
	case d.survey.notes[at]&waited != 0:
		d.addFact(factOf(tile))
		d.beforeClearing(at)
	default:
		c.add(at, touched)
	}
}

func (d *Draft) beforeClearing(at grid.Cell) {
	switch c := &d.cutter; {
	case c.isGiven(at):
		c.add(at, touched)
	case d.mayClear(at):
		c.edge = append(c.edge, entry{Edit{at, grid.FloorTile}, c.depth})
	}
}

// isSolid reports whether a cell is a wall for good.
func (d *Draft) isSolid(at grid.Cell) bool { return d.tiles[at] == grid.WallTile && d.fixed[at] }

// isInside reports whether a cell can be touched only from within the zone, so that clearing it is no way in.
func (d *Draft) isInside(at grid.Cell) bool {
	g, zone := d.game, d.cutter.zone
	return at != g.Start && !slices.ContainsFunc(g.Directions(), func(move play.Move) bool {
		from, as := g.Beside(at, move.Opposite()), passed
		if d.tiles[from].Role() == grid.OneWay && !d.turnsOnArrow(from, move) {
			as = touched
		}
		return zone[from]&as == 0 && !d.isSolid(from)
	})
}
