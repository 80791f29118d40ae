package board

import (
	"math/bits"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// padding ends the last row, and lets it be read 64 cells at a time.
var padding = strings.Repeat("\n", 64)

const oddColumns = 0xaaaa_aaaa_aaaa_aaaa

// parse fills in a board from its text, given the bytes of its commonest wall and floor.
func (b *Board) parse(flat grid.Flat, wall, floor byte, allowed budget.Budget) {
	flat.Text = append(flat.Text, padding...)
	b.Arena, b.text = wave.Borrow(flat.Height, flat.Width, allowed), flat.Text
	b.ExitNeeds, b.AllKeys = b.Legend.ExitNeeds, b.Legend.Goal == grid.AllKeys
	clear(b.counts[:])
	parseCells(b, wall, floor)
	b.loaded = b.Checkpoint()
	b.Exits, b.ExitCount = b.layers[grid.ExitTile], b.Count(grid.ExitTile)
	b.KeysPresent, b.DoorsPresent = 0, 0
	for _, tile := range b.tiles {
		switch tile.Role() {
		case grid.Key:
			b.KeysPresent |= 1 << tile.Kind()
		case grid.Door:
			b.DoorsPresent |= 1 << tile.Kind()
		}
	}
}

// parseCells takes the maze in strips of 64 columns, a band at a time.
func parseCells(b *Board, wall, floor byte) {
	var marked [len(wave.Band{})]markedRow
	b.Ground = b.NewPlane()
	var posts [2]uint64 // by the parity of the row
	if b.Legend.Between {
		posts[0] = ^uint64(oddColumns)
	}
	open, joins, blocks, forks, stride := 0, 0, 0, 0, b.Width+1
	for column := 0; column < b.Width; column += 64 {
		inside, above := ^uint64(0)>>max(0, column+64-b.Width), uint64(0)
		for top := 0; top < b.Height; top += len(marked) {
			var band wave.Band
			rows := marked[:min(len(marked), b.Height-top)]
			markSymbols(rows, b.text[top*stride+column:], stride, wall, floor)
			for i, row := range rows {
				ground := row.notWall & inside
				if rest := ground & row.notFloor; rest != 0 {
					ground &^= addToLayers(b, top+i, column, rest)
				}
				ground &^= posts[i&1]
				band[i] = ground

				vertical := ground & above
				open += bits.OnesCount64(ground)
				joins += bits.OnesCount64(vertical) + bits.OnesCount64(ground&(ground>>1))
				blocks += bits.OnesCount64(vertical & (vertical >> 1))
				forks += bits.OnesCount64(vertical & (ground >> 1) & (ground << 1))
				above = ground
			}
			b.SetBand(b.Ground, top, column, &band)
		}
	}
	b.Open, b.Joins = open, joins
	b.Narrow = 8*blocks < open // few cells are the corner of an open 2×2 block
	b.Bushy = 48*forks > open  // this counts about one fork in three
}

// addToLayers looks up some of 64 cells of a row, those that are not the
// commonest wall or floor, and returns the walls among them.
func addToLayers(b *Board, row, column int, cells uint64) (walls uint64) {
	symbols, tiles := (*[64]byte)(b.text[row*(b.Width+1)+column:]), b.meaning
	places := b.RowCells(row, column)
	for ; cells != 0; cells &= cells - 1 {
		i := bits.TrailingZeros64(cells) & 63
		tile, at := tiles[symbols[i]]%grid.TileCount, places.At(i)
		if b.Legend.Between && !tile.Fits(b.Legend.Site(grid.Place{Row: row, Column: i})) {
			tile = grid.UnknownTile
		}
		b.counts[tile]++
		switch layer := b.layers[tile]; {
		case uint(at.Word()) < uint(len(layer)):
			layer.Set(at)
		case tile == grid.WallTile:
			walls |= 1 << i
		case tile == grid.StartTile:
			b.Start = at
		case tile != grid.FloorTile:
			b.layers[tile], b.tiles = b.NewPlane(), append(b.tiles, tile)
			b.layers[tile].Set(at)
		}
	}
	return walls
}
