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
	kin[[][]bench] // of the states gone on from, by their keys in hand

	network *network
	kind    int
	cells   []grid.Cell // the keys and the doors
	detours detourTable // to those
	assets  []detour    // of the state in hand, from the least detour up
}

// A bench seats 64 rivals, so that a word compares a state with all of them.
type bench struct {
	lacking []uint64 // by cell, a bit for each rival that does not have it as an asset
	steps   []int32
}

// mostSpare is the most keys more that a rival may have, to be looked at.
const mostSpare = 2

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
		if r.game.Used(s, r.cells[by.target]) == (r.game.Tiles[r.cells[by.target]].Role() == grid.Door) {
			r.assets = append(r.assets, by)
		}
		if by.moves <= moves {
			near = len(r.assets)
		}
	}

	byKeys, keys := r.of(s), r.game.InHand(s, r.kind)
	for len(*byKeys) <= keys+mostSpare {
		*byKeys = append(*byKeys, nil)
		r.budget.Spend(48)
	}
	for spare, benches := range (*byKeys)[keys:][:mostSpare+1] {
		for _, b := range slices.Backward(benches) {
			if seat := b.outdoer(r.assets[:near], spare, steps); seat >= 0 {
				return b.wayBack(seat, r.assets, spare)
			}
		}
	}
	r.seat(&(*byKeys)[keys], steps)
	return 0
}

// seat adds the state in hand to some benches.
func (r *rivals) seat(benches *[]bench, steps int32) {
	if len(*benches) == 0 || len((*benches)[len(*benches)-1].steps) == 64 {
		*benches = append(*benches, bench{lacking: slices.Repeat([]uint64{^uint64(0)}, len(r.cells))})
		r.budget.Spend(8*len(r.cells) + 512)
	}
	b := &(*benches)[len(*benches)-1]
	for _, asset := range r.assets {
		b.lacking[asset.target] &^= 1 << len(b.steps)
	}
	b.steps = append(b.steps, steps)
}

// outdoer returns the seat of a rival that has made at most some steps, and
// lacks no more of some assets than it has spare keys, or -1.
func (b *bench) outdoer(assets []detour, spare int, steps int32) int {
	var over [mostSpare + 1]uint64 // the rivals that lack more than 0, 1 and 2
	over[spare] = ^uint64(0) << len(b.steps)
	for _, asset := range assets {
		lacking := b.lacking[asset.target]
		over[0], over[1], over[2] = over[0]|lacking, over[1]|over[0]&lacking, over[2]|over[1]&lacking
		if over[spare] == ^uint64(0) {
			return -1
		}
	}
	for seats := ^over[spare]; seats != 0; seats &= seats - 1 {
		if seat := bits.TrailingZeros64(seats); b.steps[seat] <= steps {
			return seat
		}
	}
	return -1
}

// wayBack returns the moves to the goal by way of more assets than a rival makes up for.
func (b *bench) wayBack(seat int, assets []detour, spare int) int32 {
	for _, asset := range assets {
		spare -= int(b.lacking[asset.target] >> seat & 1)
		if spare < 0 {
			return asset.moves
		}
	}
	return far
}
