package play

import "github.com/mazeq/mazeq/internal/maze/grid"

// strollNeeds are the traits under which a straight move from floor to floor costs 1, and changes only the place.
const strollNeeds = FourWay | UnitCost | FixedGround

// Stroll plays the start of a route for as long as it goes straight over plain floor,
// many times quicker than Step. It returns how many moves that is, each of one byte.
func (g *Game) Stroll(s State, route string) (made int) {
	tiles, at := g.Tiles, s.At()
	if !g.Traits.Has(strollNeeds) || tiles[at] != grid.FloorTile {
		return 0
	}
	for ; made < len(route); made++ {
		move := movesByLetter[route[made]]
		to := at + g.offsets[move&3]
		if move.Letter() != route[made] || tiles[to] != grid.FloorTile {
			break
		}
		at = to
	}
	s.Place(at)
	return made
}
