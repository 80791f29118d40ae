package diagnosis

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// Needs are the traits for asking what would happen under other rules: an open
// door must be as good as floor.
const Needs = play.MarksMatter

// waivers is a set of rules to do without.
type waivers uint16

const (
	closedExit waivers = 1 << iota // an exit that waits for items can be crossed
	allDoors                       // every door is open, and exits need no key
	fetching                       // so it is wherever the key is in the maze or in hand
	spending                       // no key is used up
	gates                          // every gate is open
	oneWay                         // one-way cells are floor
	boxes                          // so are boxes, and there are no targets
	ice                            // so is ice
)

// bearingOn returns the waivers that can make a difference to a maze.
func bearingOn(g *grid.Grid) (w waivers) {
	for waiver, bears := range map[waivers]bool{
		closedExit:          g.Count(grid.Item) > 0 && g.Goal == grid.ReachExit && !g.CrossClosedExit,
		allDoors | fetching: g.Count(grid.Door) > 0 || g.ExitNeeds != 0,
		spending:            g.Spent&g.Present(grid.Door) != 0,
		gates:               g.Count(grid.Gate)+g.Count(grid.OpenGate) > 0,
		oneWay:              g.Count(grid.OneWay) > 0,
		boxes:               g.Count(grid.Box) > 0 || g.Surfaces&grid.Target != 0,
		ice:                 g.Surfaces&grid.Ice != 0,
	} {
		if bears {
			w |= waiver
		}
	}
	return w
}

func waive(g *grid.Grid, w waivers) *grid.Grid {
	legend := *g.Legend
	var open grid.KeySet
	switch {
	case w&allDoors != 0:
		open = ^open
	case w&fetching != 0:
		open = g.Present(grid.Key) | g.StartHeld()
	}
	legend.ExitNeeds &^= open
	legend.CrossClosedExit = legend.CrossClosedExit || w&closedExit != 0
	if w&spending != 0 {
		legend.Spent = 0
	}
	flattened := [256]waivers{grid.Gate: gates, grid.OpenGate: gates, grid.OneWay: oneWay, grid.Box: boxes}
	looser := g.Variant(&legend, func(_ grid.Cell, tile grid.Tile) grid.Tile {
		if role := tile.Role(); role == grid.Door && open.Has(tile.Kind()) || w&flattened[role] != 0 {
			return grid.FloorTile
		}
		return tile
	})
	if w&boxes != 0 {
		looser.Surfaces &^= grid.Target
	}
	if w&ice != 0 {
		looser.Surfaces &^= grid.Ice
	}
	return looser
}

// Opened returns a maze with every door and gate open, unless it has none.
func Opened(l search.Level) (opened search.Level, differs bool) {
	w := (allDoors | spending | gates) & bearingOn(l.Game.Grid)
	if w == 0 {
		return l, false
	}
	return l.Under(waive(l.Game.Grid, w)), true
}
