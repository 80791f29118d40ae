package play

import "github.com/mazeq/mazeq/internal/maze/grid"

// wideDoors returns, for each cell of a spent key's door that covers several,
// the first of them, which stands for all. It is nil if there is no such door.
func wideDoors(g *grid.Grid, offsets []grid.Cell) (firsts map[grid.Cell]grid.Cell) {
	if g.WideDoors&g.Spent == 0 {
		return nil
	}
	for _, first := range g.Marks {
		tile := g.Tiles[first]
		if _, known := firsts[first]; known || tile.Role() != grid.Door || !(g.WideDoors & g.Spent).Has(tile.Kind()) {
			continue
		}
		for parts := []grid.Cell{first}; len(parts) > 0; parts = parts[1:] {
			for _, offset := range offsets {
				part := parts[0] + offset
				if _, known := firsts[part]; !known && g.Tiles[part] == tile {
					if firsts == nil {
						firsts = map[grid.Cell]grid.Cell{}
					}
					firsts[part], parts = first, append(parts, part)
				}
			}
		}
	}
	return firsts
}

// WholeDoor returns the cell that stands for a door that opens as one: the same
// for all its parts. For any other cell it is that cell.
func (g *Game) WholeDoor(c grid.Cell) grid.Cell {
	if first, isPart := g.wide[c]; isPart {
		return first
	}
	return c
}
