package play

import (
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A Game is a grid made ready for play. It never changes.
type Game struct {
	*grid.Grid
	Traits Traits

	offsets     [len(AllMoves)]grid.Cell
	keysPresent grid.KeySet
	rink        rink

	// Where a State keeps what: a word for each spent kind's count, then a bit
	// for each cell that can be used up, in the order of the cells, and last a
	// word for each box.
	countWords   [grid.MaxKeys]uint8
	usable       []cellBlock             // nil if no cell can be
	wide         map[grid.Cell]grid.Cell // see wideDoors
	boxes, words int
}

// A cellBlock has a bit for each of 32 cells that can be used up.
type cellBlock struct {
	cells uint32
	first uint32 // the bit in a State of the first of them
}

// NewGame returns the game of a grid.
func NewGame(g *grid.Grid) *Game {
	game := &Game{Grid: g, keysPresent: g.Present(grid.Key), boxes: g.Count(grid.Box), words: fixedWords}
	for _, move := range AllMoves {
		rows, columns := move.Heading()
		game.offsets[move] = grid.Cell(rows*g.Stride() + columns)
	}
	game.wide = wideDoors(g, game.offsets[:len(Moves)])
	tiles := make([]grid.Tile, 0, grid.TileCount)
	for tile, cells := range &g.Counts {
		if cells > 0 {
			tiles = append(tiles, grid.Tile(tile))
		}
	}
	game.Traits = TraitsOf(g.Legend, tiles, g.Tiles[g.Start]) & keptBySurfaces(g.Surfaces)
	if g.Count(grid.Exit) != 1 || &g.Tiles[0] != &g.Written[0] { // a variant's floor may have been a door, and solid
		game.Traits &^= Octile
	}
	if game.wide != nil {
		game.Traits &= keptByWideDoors
	}
	for kind := range g.Spent.Kinds() {
		game.countWords[kind] = uint8(game.words)
		game.words++
	}
	if g.Spent&(g.Present(grid.Key)|g.Present(grid.Door)) != 0 || g.Count(grid.Item) > 0 {
		game.allotBits()
	}
	game.words += game.boxes
	return game
}

func (g *Game) allotBits() {
	var usable [256]uint32
	usable[grid.Item.Tile(0)] = 1
	for kind := range g.Spent.Kinds() {
		usable[grid.Key.Tile(kind)], usable[grid.Door.Tile(kind)] = 1, 1
	}
	g.usable = make([]cellBlock, len(g.Tiles)/wordBits+1)
	for _, at := range g.Marks {
		g.usable[at/wordBits].cells |= usable[g.Tiles[at]] << (at % wordBits)
	}
	next := g.words * wordBits
	for i, block := range g.usable {
		g.usable[i].first = uint32(next)
		next += bits.OnesCount32(block.cells)
	}
	g.words = (next + wordBits - 1) / wordBits
}

// usedBit returns where a State says that a cell is used up, or no bit if it cannot be.
func (g *Game) usedBit(c grid.Cell) (word, bit uint32) {
	if g.usable == nil {
		return 0, 0
	}
	if g.wide != nil {
		c = g.WholeDoor(c)
	}
	block, offset := g.usable[uint32(c)/wordBits], uint32(c)%wordBits
	index := block.first + uint32(bits.OnesCount32(block.cells&(1<<offset-1)))
	if block.cells>>offset&1 == 0 {
		return 0, 0
	}
	return index / wordBits, 1 << (index % wordBits)
}

// Directions returns the moves that the rules have.
func (g *Game) Directions() []Move {
	if g.Diagonals {
		return AllMoves[:]
	}
	return Moves[:]
}
