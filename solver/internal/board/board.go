// Package board reads a maze into planes, if it needs no more than keys that
// are kept for good, and floods it to find what a player can reach.
package board

import (
	"bytes"
	"math/bits"
	"unicode/utf8"
	"unsafe"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// Needs are the traits of a maze that makes a board.
const Needs = play.Reversible | play.OnGround

// A Board is a maze as planes. It comes from a pool, with the arena in which
// its searches work.
type Board struct {
	*wave.Arena
	Legend *grid.Legend
	Maze   string // empty if it was made of a grid

	Start     wave.Cell
	Ground    wave.Plane // every cell but the walls
	Exits     wave.Plane // nil if there is none
	ExitCount int
	ExitNeeds grid.KeySet
	AllKeys   bool // the goal is every key, not an exit

	KeysPresent, DoorsPresent grid.KeySet

	loaded wave.Checkpoint
	size   int // by which the pool knows it

	text    []byte                     // a byte per cell and one between rows, and padding
	meaning *[256]grid.Tile            // of those bytes
	layers  [grid.TileCount]wave.Plane // by tile, the cells of each that is not plain
	counts  [grid.TileCount]int32      // how many those are
	tiles   []grid.Tile                // the tiles that have a layer

	strips  []uint64   // the ground by rows, 64 columns at a time
	rest    [64]uint64 // while it is parsed; see markSymbolsGo
	texture Texture
}

var boards wave.Pool[Board]

// Load returns the board of a maze, which the caller must release. It returns
// nil if the maze is invalid, or lacks a trait of Needs.
func Load(l *grid.Legend, maze string, allowed budget.Budget) *Board {
	if l.HasSurfaces(maze) {
		return nil
	}
	b := boards.Get(len(maze))
	flat, ok := l.Flatten(b.text, maze)
	if !ok {
		boards.Put(len(maze), b)
		return nil
	}
	b.Legend, b.Maze, b.meaning, b.size = l, maze, &l.Tiles, len(maze)
	b.parse(flat, l.WallByte, l.FloorByte, allowed)
	if b.counts[grid.StartTile] != 1 || !suits(l, b.tiles) {
		b.Release()
		return nil
	}
	return b
}

// Suits reports whether Load is worth trying under some rules. No tile can bring back a trait that they lack.
func Suits(l *grid.Legend) bool { return suits(l, nil) }

// suits takes a lattice for its text, which has the same routes at twice the length.
func suits(l *grid.Legend, tiles []grid.Tile) bool {
	traits := play.TraitsOf(l, tiles, grid.StartTile)
	if l.Between {
		traits |= play.NoEdges
	}
	return traits.Has(Needs)
}

// CountCells counts those of a plane, but for the edges of a lattice.
func (b *Board) CountCells(p wave.Plane) (n int) {
	if !b.Legend.Between {
		return p.Count()
	}
	var band wave.Band
	for top := 0; top < b.Height; top += len(band) {
		for column := 0; column < b.Width; column += 64 {
			b.Band(p, top, column, &band)
			for row := 1; row < len(band); row += 2 {
				n += bits.OnesCount64(band[row] & oddColumns)
			}
		}
	}
	return n
}

// Of is Load for a grid that has those traits. The board cannot name its cells.
func Of(g *grid.Grid, allowed budget.Budget) *Board {
	b := boards.Get(len(g.Tiles))
	tiles := g.Tiles[g.Stride():][:g.Height*g.Stride()]
	text := b.text[:0]
	text = append(text, unsafe.Slice((*byte)(unsafe.SliceData(tiles)), len(tiles))...)
	if old := bytes.IndexByte(text, byte(grid.StartTile)); old >= 0 { // play may have moved on from it
		text[old] = byte(grid.FloorTile)
	}
	text[int(g.Start)-g.Stride()] = byte(grid.StartTile)
	b.Legend, b.meaning, b.size = g.Legend, &asTiles, len(g.Tiles)
	b.parse(grid.Flat{Text: text, Height: g.Height, Width: g.Width}, byte(grid.WallTile), byte(grid.FloorTile), allowed)
	return b
}

var asTiles = func() (same [256]grid.Tile) {
	for i := range same {
		same[i] = grid.Tile(i)
	}
	return same
}()

// Reset takes back all that searches have used since the board was loaded.
func (b *Board) Reset() { b.Rewind(b.loaded) }

// Release puts the board and its arena back in their pools.
func (b *Board) Release() {
	for _, tile := range b.tiles {
		b.layers[tile] = nil
	}
	b.Arena.Release()
	b.Arena, b.Legend, b.meaning, b.Maze, b.Ground, b.Exits, b.tiles = nil, nil, nil, "", nil, nil, b.tiles[:0]
	boards.Put(b.size, b)
}

// Keys returns the cells of one kind of key, or nil.
func (b *Board) Keys(kind int) wave.Plane { return b.layers[grid.Key.Tile(kind)] }

// Doors returns the cells of one kind of door, or nil.
func (b *Board) Doors(kind int) wave.Plane { return b.layers[grid.Door.Tile(kind)] }

// Layer returns the cells of a tile that is not plain, or nil.
func (b *Board) Layer(tile grid.Tile) wave.Plane { return b.layers[tile] }

// Count returns how many cells have a tile that is not plain.
func (b *Board) Count(tile grid.Tile) int { return int(b.counts[tile]) }

// TileAt returns what is on a cell.
func (b *Board) TileAt(c wave.Cell) grid.Tile { return b.meaning[b.text[b.index(c)]] }

// SymbolAt returns what the maze has on a cell.
func (b *Board) SymbolAt(c wave.Cell) rune {
	if symbol := b.text[b.index(c)]; symbol < utf8.RuneSelf {
		return rune(symbol)
	}
	return grid.SymbolAt(b.Maze, grid.Place(b.Spot(c)))
}

func (b *Board) index(c wave.Cell) int {
	s := b.Spot(c)
	return s.Row*(b.Width+1) + s.Column
}

// KeyOrder replays a route, and lists every key that it picks up, needed or not.
func (b *Board) KeyOrder(route string) string {
	var offsets [32]int // by the low bits of a move's letter
	offsets['U'&31], offsets['D'&31], offsets['L'&31], offsets['R'&31] = -b.Width-1, b.Width+1, -1, 1

	var lying [256]bool // by tile
	for kind := range b.KeysPresent.Kinds() {
		lying[grid.Key.Tile(kind)] = true
	}
	order, text, tiles := make([]byte, 0, grid.MaxKeys*utf8.UTFMax), b.text, b.meaning
	for i, at, left := 0, b.index(b.Start), b.KeysPresent.Len(); i < len(route) && left > 0; i++ {
		at += offsets[route[i]&31]
		if tile := tiles[text[at]]; lying[tile] {
			order = utf8.AppendRune(order, b.Legend.Symbols(grid.Key)[tile.Kind()])
			lying[tile] = false
			left--
		}
	}
	return string(order)
}
