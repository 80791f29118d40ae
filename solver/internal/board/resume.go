package board

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// Resume turns the board into what is left of it for a player who has got to a
// place with some keys: those keys and their doors are floor until undo is called.
func (b *Board) Resume(at grid.Place, held grid.KeySet) (undo func()) {
	before := *b
	b.Start = b.Cell(wave.Spot{Row: at.Row, Column: at.Column})
	under := &b.text[b.index(b.Start)]
	symbol := *under
	*under = b.Legend.FloorByte // it may be a key or a door
	for kind := range held.Kinds() {
		for _, tile := range [...]grid.Tile{grid.Key.Tile(kind), grid.Door.Tile(kind)} {
			b.layers[tile], b.counts[tile] = nil, 0
		}
	}
	b.KeysPresent &^= held
	b.DoorsPresent &^= held
	b.ExitNeeds &^= held
	return func() { *b, *under = before, symbol }
}
