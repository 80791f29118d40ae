package draft

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// areas numbers, from 1, the stretches of ground that can be walked with no consequence.
type areas struct {
	of    []int32 // by cell; 0 for any other
	stack []grid.Cell
}

// findAreas counts keys and items as ground if taking them is of no consequence either.
func (d *Draft) findAreas(withPickups bool) {
	var isGround [256]bool
	for tile := range grid.Tile(grid.TileCount) {
		role := tile.Role()
		isGround[tile] = role == grid.Floor || role == grid.Start || withPickups && (role == grid.Key || role == grid.Item)
	}
	a, count, down := &d.areas, int32(0), grid.Cell(d.game.Stride())
	a.of = wave.Zeroed(a.of, len(d.tiles))
	for first, tile := range d.tiles {
		if !isGround[tile] || a.of[first] != 0 {
			continue
		}
		count++
		a.of[first], a.stack = count, append(a.stack[:0], grid.Cell(first))
		for len(a.stack) > 0 {
			at := a.stack[len(a.stack)-1]
			a.stack = a.stack[:len(a.stack)-1]
			for _, side := range [...]grid.Cell{at - down, at + down, at - 1, at + 1} {
				if isGround[d.tiles[side]] && a.of[side] == 0 {
					a.of[side], a.stack = count, append(a.stack, side)
				}
			}
		}
	}
	d.Work += 4 * len(d.tiles)
}

// sides returns the four cells beside one of the maze.
func (d *Draft) sides(at grid.Cell) [4]grid.Cell {
	down := grid.Cell(d.game.Stride())
	return [...]grid.Cell{at - down, at + 1, at + down, at - 1}
}

// canBeAvoided reports whether a cell has only its own area and walls around it,
// and that area can be walked round it.
func (d *Draft) canBeAvoided(at grid.Cell) bool {
	sides, of, stretches := d.sides(at), d.areas.of, 0
	for i, side := range sides {
		if of[side] == 0 && d.tiles[side] != grid.WallTile {
			return false
		}
		next := sides[(i+1)%len(sides)]
		if of[side] != 0 && (of[next] == 0 || of[side+next-at] == 0) {
			stretches++
		}
	}
	return stretches <= 1
}
