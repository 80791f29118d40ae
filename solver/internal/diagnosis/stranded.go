package diagnosis

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/plain"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// A thing is stranded if no play stands on it or, for a door, is stopped by it.
var thingRoles = []grid.Role{grid.Key, grid.Door, grid.Item, grid.Switch}

// things are the cells of those that are not yet known to be touched, in rising order.
type things []grid.Cell

func thingsOf(g *grid.Grid) things {
	return slices.DeleteFunc(slices.Clone(g.Marks), func(at grid.Cell) bool { return !slices.Contains(thingRoles, g.Tiles[at].Role()) })
}

func (t things) outside(r play.Region) things {
	return slices.DeleteFunc(slices.Clone(t), func(at grid.Cell) bool { return r.Stood[at] || has(r.Blocked, at) })
}

func has(sorted []grid.Cell, at grid.Cell) bool {
	_, found := slices.BinarySearch(sorted, at)
	return found
}

// spell lists their symbols, each once, in the rules' order.
func (t things) spell(g *grid.Grid) (list string) {
	found := g.SymbolsOf(t)
	for _, role := range thingRoles {
		for _, symbol := range g.Symbols(role) {
			if found[symbol] {
				list += string(symbol)
			}
		}
	}
	return list
}

// Stranded lists the keys, doors, items and switches that no play touches, given the level's route if it has one.
func Stranded(l search.Level, route string, solved bool) (string, error) {
	g := l.Game
	left := thingsOf(g.Grid)
	if len(left) > 0 && solved {
		onRoute := play.Region{Stood: make([]bool, len(g.Tiles))}
		for next := range g.Trace(g.First(), route) {
			onRoute.Stood[next.To] = true
		}
		left = left.outside(onRoute)
	}
	if len(left) == 0 || solved && route == "" {
		return left.spell(g.Grid), nil
	}

	var region play.Region
	var err error
	switch {
	case !solved:
		region, err = l.Region()
	case !canPlayOn(g):
		region, err = plain.Region(l.Unpriced().Game, l.Budget)
	default:
		return strandedByGoal(l, left)
	}
	if err != nil {
		return "", err
	}
	return left.outside(region).spell(g.Grid), nil
}

// canPlayOn reports whether withoutGoal keeps every play that has not yet won.
func canPlayOn(g *play.Game) bool {
	if !g.Traits.Has(Needs|play.NoSlides) || g.Goal == grid.Boxes || g.Tiles[g.Start] == grid.ExitTile {
		return false
	}
	if g.Goal == grid.ReachExit {
		return !g.CrossClosedExit || g.ExitNeeds == 0 && g.Count(grid.Item) == 0
	}
	return g.CrossClosedExit || g.ExitNeeds == 0
}

// strandedByGoal serves a level that can be won, for which the engines give no
// region. Play goes on only while some part of the goal is left, so it asks for
// the region of the level with each part out of reach in turn.
func strandedByGoal(l search.Level, left things) (string, error) {
	g := l.Game
	region, err := l.Under(withoutGoal(g.Grid, func(grid.Cell) bool { return false })).Region()
	if err != nil {
		return "", err
	}
	stranded := left.outside(region)
	if g.Goal == grid.ReachExit {
		return stranded.spell(g.Grid), nil
	}
	doubtful := slices.DeleteFunc(left, func(at grid.Cell) bool { return has(stranded, at) })
	var tried [grid.TileCount]bool
	for _, part := range g.Marks {
		tile := g.Tiles[part]
		isKey := tile.Role() == grid.Key && g.Goal == grid.AllKeys && !g.StartHeld().Has(tile.Kind()) && !tried[tile]
		if len(doubtful) == 0 || !isKey && tile.Role() != grid.Item {
			continue
		}
		tried[tile] = true
		region, err := l.Under(withoutGoal(g.Grid, func(at grid.Cell) bool { return at == part || isKey && g.Tiles[at] == tile })).Region()
		if err != nil {
			return "", err
		}
		doubtful = doubtful.outside(region)
	}
	return things(slices.Sorted(slices.Values(append(stranded, doubtful...)))).spell(g.Grid), nil
}

// withoutGoal returns a maze that cannot be won, with some items or keys shut away.
// Such a key becomes its own door, so that a region says whether it is met.
func withoutGoal(g *grid.Grid, isShut func(grid.Cell) bool) *grid.Grid {
	legend := *g.Legend
	legend.Goal, legend.ExitNeeds = grid.ReachExit, 0
	return g.Variant(&legend, func(at grid.Cell, tile grid.Tile) grid.Tile {
		switch role := tile.Role(); {
		case role == grid.Key && isShut(at):
			return grid.Door.Tile(tile.Kind())
		case isShut(at), role == grid.Exit && g.Goal == grid.ReachExit:
			return grid.WallTile
		case role == grid.Exit, role == grid.Item:
			return grid.FloorTile
		}
		return tile
	})
}
