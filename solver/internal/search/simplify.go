package search

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// simplifyNeeds are the traits under which a cell that does nothing is as good as floor.
const simplifyNeeds = play.MarksMatter

// simplify returns a grid with the same plays, in which whatever makes no
// difference is floor or wall: keys that open nothing, doors without keys,
// switches without gates, and gates without switches. A key that is used up
// counts as kept where it has no door.
func simplify(g *grid.Grid) *grid.Grid {
	legend, inHand := *g.Legend, g.StartHeld()
	keys, doors := g.Present(grid.Key)|inHand, g.Present(grid.Door)
	legend.Spent &= keys & doors
	forEver := inHand &^ legend.Spent
	legend.ExitNeeds &^= forEver

	exitIsFloor := g.Goal != grid.ReachExit && (legend.ExitNeeds == 0 || g.CrossClosedExit)
	if exitIsFloor || g.Count(grid.Exit) == 0 {
		legend.ExitNeeds = 0
	}
	wanted := doors | legend.ExitNeeds
	if g.Goal == grid.AllKeys {
		wanted = keys
	}
	for kind := range forEver.Kinds() {
		legend.StartKeys[kind] = 0
	}
	switches, gates := g.Present(grid.Switch), g.Present(grid.Gate)|g.Present(grid.OpenGate)

	return g.Variant(&legend, func(at grid.Cell, tile grid.Tile) grid.Tile {
		switch role, kind := tile.Role(), tile.Kind(); {
		case role == grid.Door && !keys.Has(kind), role == grid.Gate && !switches.Has(kind):
			return grid.WallTile
		case role == grid.Key && (forEver.Has(kind) || !wanted.Has(kind)),
			role == grid.Door && forEver.Has(kind),
			role == grid.Switch && !gates.Has(kind),
			role == grid.OpenGate && !switches.Has(kind),
			role == grid.Exit && exitIsFloor && at != g.Start:
			return grid.FloorTile
		}
		return tile
	})
}
