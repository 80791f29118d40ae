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

// stripWords is how many a strip has: one for each row, and empty ones to fill its last band.
func (b *Board) stripWords() int { return (b.Height + len(wave.Band{}) - 1) &^ (len(wave.Band{}) - 1) }

// parseCells takes the maze in strips of 64 columns, and those 64 rows at a time.
func parseCells(b *Board, wall, floor byte) {
	words, stride := b.stripWords(), b.Width+1
	b.Ground, b.strips, b.texture = b.NewPlane(), wave.Zeroed(b.strips, (b.Width+63)/64*words), Texture{}
	b.Spend(8 * len(b.strips))
	for column := 0; column < b.Width; column += 64 {
		strip, inside := b.strips[column/64*words:][:words], ^uint64(0)>>max(0, column+64-b.Width)
		for top := 0; top < b.Height; top += len(b.rest) {
			ground := strip[top:min(top+len(b.rest), b.Height)]
			for rows := markSymbols(ground, &b.rest, b.text[top*stride+column:], stride, inside, wall, floor); rows != 0; rows &= rows - 1 {
				i := bits.TrailingZeros64(rows) & 63
				ground[i] &^= addToLayers(b, top+i, column, b.rest[i])
			}
		}
		for row := 0; b.Legend.Between && row < b.Height; row += 2 {
			strip[row] &= oddColumns // the others are posts
		}
		b.SetStrip(b.Ground, column, strip)
	}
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
