// Package board reads a maze into planes, if it needs no more than keys that
// are kept for good, and floods it to find what a player can reach.
package board

import (
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A Board is a maze as planes. It comes from a pool, with the arena in which
// its searches work.
type Board struct {
	*wave.Arena
	Legend *grid.Legend
	Maze   string

	Start     wave.Cell
	Ground    wave.Plane // every cell but the walls
	Exits     wave.Plane // nil if there is none
	ExitCount int
	ExitNeeds grid.KeySet
	AllKeys   bool // the goal is every key, not an exit

	KeysPresent, DoorsPresent grid.KeySet
	Open, Joins               int  // cells of ground, and pairs of them side by side (but for a few)
	Narrow                    bool // the ground is mostly passages one cell wide
	Bushy                     bool // it forks every dozen cells or sooner

	text   []byte                     // the flat maze, and padding
	layers [grid.TileCount]wave.Plane // by tile, the cells of each that is not plain
	counts [grid.TileCount]int32      // how many those are
	tiles  []grid.Tile                // the tiles that have a layer
}

var boards wave.Pool[Board]

// Load returns the board of a maze, which the caller must release. It returns
// nil if the maze is invalid, or needs a rule beyond kept keys.
func Load(l *grid.Legend, maze string, allowed budget.Budget) *Board {
	if l.Goal == grid.Collect || l.CrossClosedExit && l.ExitNeeds != 0 {
		return nil
	}
	b := boards.Get(len(maze))
	flat, ok := l.Flatten(b.text, maze)
	if !ok {
		boards.Put(len(maze), b)
		return nil
	}
	b.Arena, b.text = wave.Borrow(flat.Height, flat.Width, allowed), flat.Text
	b.text = append(b.text, padding...)
	b.Legend, b.Maze, b.ExitNeeds, b.AllKeys = l, maze, l.ExitNeeds, l.Goal == grid.AllKeys
	parse(b)
	if !b.onlyKeptKeys() {
		b.Release()
		return nil
	}
	return b
}

// onlyKeptKeys reports whether the maze is valid, and the other rules make no
// difference to it: a switch is floor where there is no gate, and a key is never
// used up unless it has a door.
func (b *Board) onlyKeptKeys() bool {
	for _, tile := range b.tiles {
		switch tile.Role() {
		case grid.Exit, grid.Key, grid.Door, grid.Switch:
		default:
			return false
		}
	}
	wanted := b.DoorsPresent | b.ExitNeeds
	if b.AllKeys {
		wanted |= b.KeysPresent
	}
	return b.counts[grid.StartTile] == 1 && b.Legend.Spent&b.KeysPresent&b.DoorsPresent == 0 && b.Legend.StartHeld()&wanted == 0
}

// Release puts the board and its arena back in their pools.
func (b *Board) Release() {
	for _, tile := range b.tiles {
		b.layers[tile] = nil
	}
	b.Arena.Release()
	size := len(b.Maze)
	b.Arena, b.Legend, b.Maze, b.Ground, b.Exits, b.tiles = nil, nil, "", nil, nil, b.tiles[:0]
	boards.Put(size, b)
}

// Keys returns the cells of one kind of key, or nil.
func (b *Board) Keys(kind int) wave.Plane { return b.layers[grid.Key.Tile(kind)] }

// Doors returns the cells of one kind of door, or nil.
func (b *Board) Doors(kind int) wave.Plane { return b.layers[grid.Door.Tile(kind)] }

// Count returns how many cells have a tile that is not plain.
func (b *Board) Count(tile grid.Tile) int { return int(b.counts[tile]) }

// TileAt returns what is on a cell.
func (b *Board) TileAt(c wave.Cell) grid.Tile { return b.Legend.Tiles[b.text[b.index(c)]] }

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
	order, text, tiles := make([]byte, 0, grid.MaxKeys*utf8.UTFMax), b.text, &b.Legend.Tiles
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
