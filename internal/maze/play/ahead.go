package play

import "github.com/mazeq/mazeq/internal/maze/grid"

// This file has the part of Step that is the same in every state: where walls,
// corners and one-way cells let a move go.

// Beside returns the next cell in the direction of a move, which may be a wall.
func (g *Game) Beside(from grid.Cell, move Move) grid.Cell { return max(0, from+g.offsets[move&7]) }

// Ahead returns the cell that a move heads for, and whether the maze's layout allows that.
func (g *Game) Ahead(from grid.Cell, move Move) (to grid.Cell, allowed bool) {
	to, allowed = g.Facing(from, move)
	return to, allowed && (!move.Diagonal() || g.Diagonals && g.solidCorners(nil, from, move) <= g.SolidCorners)
}

// Facing is Ahead for a straight move. For another it overlooks the corners.
func (g *Game) Facing(from grid.Cell, move Move) (to grid.Cell, allowed bool) {
	to = g.Beside(from, move)
	return to, (leaving[g.Tiles[from]]&entering[g.Tiles[to]])>>(move&7)&1 != 0
}

// Neighbour is Ahead as if one-way cells were floor.
func (g *Game) Neighbour(from grid.Cell, move Move) (to grid.Cell, open bool) {
	to = g.Beside(from, move)
	return to, g.Tiles[to] != grid.WallTile && (!move.Diagonal() || g.solidCorners(nil, from, move) <= g.SolidCorners)
}

// WaysOut returns a bit for each straight move that Ahead allows from a cell of the maze.
func (g *Game) WaysOut(from grid.Cell) uint8 {
	t, down := g.Tiles, g.offsets[Down]
	return leaving[t[from]] & (entering[t[from-down]]&(1<<Up) | entering[t[from+down]]&(1<<Down) |
		entering[t[from-1]]&(1<<Left) | entering[t[from+1]]&(1<<Right))
}

// WaysIn returns a bit for each straight move by which Ahead leads to a cell of the maze.
func (g *Game) WaysIn(to grid.Cell) uint8 {
	t, down := g.Tiles, g.offsets[Down]
	return entering[t[to]] & (leaving[t[to+down]]&(1<<Up) | leaving[t[to-down]]&(1<<Down) |
		leaving[t[to+1]]&(1<<Left) | leaving[t[to-1]]&(1<<Right))
}

// Corners returns the two cells beside a diagonal move.
func (g *Game) Corners(from grid.Cell, move Move) [2]grid.Cell {
	rows, columns := move.Heading()
	return [2]grid.Cell{from + grid.Cell(rows)*g.offsets[Down], from + grid.Cell(columns)}
}

// Solid reports whether a cell counts against a diagonal move beside it. With no state, boxes do not.
func (g *Game) Solid(s State, c grid.Cell) bool {
	role := g.Written[c].Role()
	return role == grid.Wall || role == grid.Door || role == grid.Gate || role == grid.OpenGate || s != nil && g.HasBox(s, c)
}

func (g *Game) solidCorners(s State, from grid.Cell, move Move) (n int) {
	for _, corner := range g.Corners(from, move) {
		if g.Solid(s, corner) {
			n++
		}
	}
	return n
}

func (g *Game) whyNotAhead(from grid.Cell, move Move) Event {
	switch to, facing := g.Facing(from, move); {
	case move.Diagonal() && !g.Diagonals:
		return NoDiagonal
	case g.Tiles[from] == grid.WallTile || g.Tiles[to] == grid.WallTile:
		return HitWall
	case facing:
		return CutsCorner
	}
	return WrongWay
}

// leaving and entering have, for each tile, a bit for each move that it allows.
var leaving, entering = func() (leaving, entering [256]uint8) {
	const straight, everyMove = 1<<len(Moves) - 1, 1<<len(AllMoves) - 1
	for tile := range leaving {
		leaving[tile], entering[tile] = everyMove, everyMove
	}
	leaving[grid.WallTile], entering[grid.WallTile] = 0, 0
	for _, move := range Moves {
		tile := grid.OneWay.Tile(int(move))
		leaving[tile], entering[tile] = 1<<move, straight&^(1<<move.Opposite())
	}
	return leaving, entering
}()
