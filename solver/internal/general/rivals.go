package general

import (
	"math/bits"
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
	states  *play.Set
	kind    int
	signs   []sign      // of the keys and the doors
	detours detourTable // to those

	assets, near []uint8 // by those, 1 for an asset of the state in hand, and for one that it may go back to
	rows         []int   // see gallery.outdoer
}

// A sign is the bit of a state by which a cell is an asset.
type sign struct {
	word        int32
	shift, flip uint8
}

// in returns 1 if the cell is an asset of a state, and else 0.
func (s sign) in(state play.State) uint8 { return (uint8(state[s.word]>>(s.shift%32)) ^ s.flip) & 1 }

// canHaveRivals reports whether a game has spent keys, and few enough for a table.
func canHaveRivals(n *network) bool {
	game := n.walker.game
	return game.Spent != 0 && game.Count(grid.Key)+game.Count(grid.Door) <= n.mostTargets()
}

func newRivals(n *network, states *play.Set, toGoal []int32) (r *rivals, err error) {
	game := n.walker.game
	kind := commonestSpent(game)
	cells := slices.Concat(cellsOf(game, grid.Key.Tile(kind)), cellsOf(game, grid.Door.Tile(kind)))
	r = &rivals{network: n, states: states, kind: kind, assets: make([]uint8, len(cells)), near: make([]uint8, len(cells)), rows: make([]int, len(cells))}
	r.game, r.budget, r.mask = game, n.budget, game.NewMask(cells...)
	for _, at := range cells {
		mask := game.NewMask(at)
		s := sign{word: int32(slices.IndexFunc(mask, func(bits uint32) bool { return bits != 0 }))}
		if s.shift = uint8(bits.TrailingZeros32(mask[s.word])); game.Tiles[at].Role() == grid.Key {
			s.flip = 1
		}
		r.signs = append(r.signs, s)
	}
	r.detours, err = newDetourTable(n, toGoal, cells)
	return r, err
}

// atLeast returns more than some moves if a state is outdone on every route of
// up to that many. Otherwise the state becomes a rival of those to come.
func (r *rivals) atLeast(t ticket, moves int32) int32 {
	s := r.states.At(t.state)
	landmark := r.network.numbers[s.At()]
	if landmark == 0 {
		return 0
	}
	for cell, sign := range r.signs {
		r.assets[cell] = sign.in(s)
	}
	copy(r.near, r.assets)
	detours := r.detours.from(landmark)
	for i := len(detours) - 1; i >= 0 && detours[i].moves > moves; i-- {
		r.near[detours[i].target] = 0
	}

	byKeys, keys := r.of(s), r.game.InHand(s, r.kind)
	for len(*byKeys) <= keys+mostSpare {
		*byKeys = append(*byKeys, gallery{})
		r.budget.Spend(208)
	}
	for spare := range mostSpare + 1 {
		if rival, found := (*byKeys)[keys+spare].outdoer(r.near, spare, t.steps, r.rows); found {
			return r.wayBack(r.states.At(rival), spare, detours)
		}
	}
	r.budget.Spend((*byKeys)[keys].seat(t, r.assets))
	return 0
}

// wayBack returns the moves to the goal by way of more assets than a rival makes up for.
func (r *rivals) wayBack(rival play.State, spare int, detours []detour) int32 {
	for _, by := range detours {
		if spare -= int(r.assets[by.target] &^ r.signs[by.target].in(rival)); spare < 0 {
			return by.moves
		}
	}
	return far
}
