package diagnosis

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// NeededKeys lists each key without which a maze that has a route has none.
func NeededKeys(l search.Level) (string, error) {
	g := l.Game.Grid
	var needed grid.KeySet
	if g.Goal == grid.AllKeys {
		needed = g.Present(grid.Key)
	}
	for kind := range ((g.Present(grid.Key) | g.StartHeld()) & (g.Present(grid.Door) | g.ExitNeeds) &^ needed).Kinds() {
		winnable, err := l.Under(without(g, kind)).Winnable()
		if err != nil {
			return "", err
		}
		if !winnable {
			needed |= 1 << kind
		}
	}
	return g.Spell(grid.Key, needed), nil
}

func without(g *grid.Grid, kind int) *grid.Grid {
	legend := *g.Legend
	legend.StartKeys[kind] = 0
	return g.Variant(&legend, func(_ grid.Cell, tile grid.Tile) grid.Tile {
		if tile == grid.Key.Tile(kind) {
			return grid.FloorTile
		}
		return tile
	})
}

// NeededOnBoard is NeededKeys at the cost of a flood for each.
func NeededOnBoard(b *board.Board) string {
	if b.AllKeys {
		return b.Legend.Spell(grid.Key, b.KeysPresent)
	}
	var needed grid.KeySet
	before := b.Checkpoint()
	for kind := range (b.KeysPresent & (b.DoorsPresent | b.ExitNeeds)).Kinds() {
		if !b.Explore(nil, 1<<kind).Won {
			needed |= 1 << kind
		}
		b.Rewind(before)
	}
	return b.Legend.Spell(grid.Key, needed)
}
