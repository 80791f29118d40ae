package play

import "github.com/mazeq/mazeq/internal/maze/grid"

// PositionNeeds are the traits under which Position loses nothing of a state.
const PositionNeeds = MarksMatter

// Position returns a state as a maze of its own: one that starts there, with
// those keys in hand, the gates as they stand, floor for what is used up, and
// the boxes where they are.
func (g *Game) Position(s State) *grid.Grid {
	legend := *g.Legend
	for kind := range grid.MaxKeys {
		legend.StartKeys[kind] = g.InHand(s, kind)
	}
	position := g.Variant(&legend, func(at grid.Cell, tile grid.Tile) grid.Tile {
		switch role := tile.Role(); {
		case g.Used(s, at), role == grid.Box:
			return grid.FloorTile
		case role == grid.Gate && s.Flipped(tile.Kind()):
			return grid.OpenGate.Tile(tile.Kind())
		case role == grid.OpenGate && s.Flipped(tile.Kind()):
			return grid.Gate.Tile(tile.Kind())
		}
		return tile
	})
	if g.boxes > 0 {
		position.PutBoxes(g.Boxes(s))
	}
	position.Start = s.At()
	return position
}
