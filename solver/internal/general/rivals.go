package general

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// rivals puts off a state that another has outdone, but for things far behind.
//
// Each key beside a long route can be fetched or left, and no bound tells those
// 2^n states apart. But take two on the same cell, where the first has come no
// further and has as many keys. The second is better off only by its assets, the
// keys that it has left lying and the doors that it has opened, and each key more
// that the first has makes up for one of those. So the second matters only for
// routes that go back to enough of them, and those are as long as the detour.
type rivals struct {
	kin[[]gallery] // of the states gone on from, by their keys in hand

	network *network
	kind    int
	cells   []grid.Cell // the keys and the doors
	signs   []sign      // of those
	detours detourTable // to those
	assets  []detour    // of the state in hand, from the least detour up
	telling []int32     // see gallery.telling
}

// A sign is the bit of a state by which a cell is an asset.
type sign struct {
	word       int
	bit, asset uint32
}

// canHaveRivals reports whether a game has spent keys, and few enough for a table.
func canHaveRivals(n *network) bool {
	game := n.walker.game
	return game.Spent != 0 && game.Count(grid.Key)+game.Count(grid.Door) <= n.mostTargets()
}

func newRivals(n *network, toGoal []int32) (r *rivals, err error) {
	game := n.walker.game
	r = &rivals{network: n, kind: commonestSpent(game)}
	r.cells = slices.Concat(cellsOf(game, grid.Key.Tile(r.kind)), cellsOf(game, grid.Door.Tile(r.kind)))
	r.game, r.budget, r.mask = game, n.budget, game.NewMask(r.cells...)
	for _, at := range r.cells {
		mask := game.NewMask(at)
		s := sign{word: slices.IndexFunc(mask, func(bits uint32) bool { return bits != 0 })}
		if s.bit = mask[s.word]; game.Tiles[at].Role() == grid.Door {
			s.asset = s.bit
		}
		r.signs = append(r.signs, s)
	}
	r.detours, err = newDetourTable(n, toGoal, r.cells)
	return r, err
}

// atLeast returns more than some moves if a state is outdone on every route of
// up to that many. Otherwise the state becomes a rival of those to come.
func (r *rivals) atLeast(s play.State, steps, moves int32) int32 {
	landmark := r.network.numbers[s.At()]
	if landmark == 0 {
		return 0
	}
	near := 0
	r.assets = r.assets[:0]
	for _, by := range r.detours.from(landmark) {
		if sign := r.signs[by.target]; s[sign.word]&sign.bit == sign.asset {
			r.assets = append(r.assets, by)
		}
		if by.moves <= moves {
			near = len(r.assets)
		}
	}

	byKeys, keys := r.of(s), r.game.InHand(s, r.kind)
	for len(*byKeys) <= keys+mostSpare {
		*byKeys = append(*byKeys, gallery{})
		r.budget.Spend(112)
	}
	for spare := range mostSpare + 1 {
		g := &(*byKeys)[keys+spare]
		r.telling = g.telling(r.telling[:0], r.assets[:near])
		for i := len(g.benches) - 1; i >= 0; i-- {
			if seat := g.benches[i].outdoer(r.telling, spare, steps); seat >= 0 {
				return g.benches[i].wayBack(seat, r.assets, spare)
			}
		}
	}
	r.seat(&(*byKeys)[keys], steps)
	return 0
}
