package general

import (
	"cmp"
	"math/bits"
	"slices"
)

// A gallery has the rivals that are alike in all else, and have as many keys.
type gallery struct {
	benches []bench
	having  []int32 // by cell, how many have it as an asset
	seated  int32
}

// A bench seats 64 rivals, so that a word compares a state with all of them.
type bench struct {
	lacking []uint64 // by cell, a bit for each rival that does not have it as an asset
	steps   []int32
}

// mostSpare is the most keys more that a rival may have, to be looked at.
const mostSpare = 2

// telling appends the cells of those assets that some rival lacks. Where it is worth the
// sorting, those that most lack come first, as they rule a bench out soonest.
func (g *gallery) telling(cells []int32, assets []detour) []int32 {
	for _, asset := range assets {
		if g.seated > 0 && g.having[asset.target] < g.seated {
			cells = append(cells, asset.target)
		}
	}
	if len(g.benches) > 32 {
		slices.SortFunc(cells, func(a, b int32) int { return cmp.Compare(g.having[a], g.having[b]) })
	}
	return cells
}

// seat adds the state in hand to a gallery.
func (r *rivals) seat(g *gallery, steps int32) {
	if g.seated == 0 {
		g.having = make([]int32, len(r.cells))
		r.budget.Spend(4 * len(r.cells))
	}
	if g.seated%64 == 0 {
		g.benches = append(g.benches, bench{lacking: slices.Repeat([]uint64{^uint64(0)}, len(r.cells))})
		r.budget.Spend(8*len(r.cells) + 512)
	}
	b := &g.benches[len(g.benches)-1]
	for _, asset := range r.assets {
		b.lacking[asset.target] &^= 1 << len(b.steps)
		g.having[asset.target]++
	}
	b.steps, g.seated = append(b.steps, steps), g.seated+1
}

// outdoer returns the seat of a rival that has made at most some steps, and
// lacks no more of some assets than it has spare keys, or -1.
func (b *bench) outdoer(assets []int32, spare int, steps int32) int {
	// Each asset that a rival lacks takes it a stage further, and one with fewer spare keys starts further on.
	over := [mostSpare + 1]uint64{^uint64(0), ^uint64(0), ^uint64(0) << len(b.steps)}
	clear(over[mostSpare-spare : mostSpare])
	near, nearer, out := over[0], over[1], over[2]
	for _, cell := range assets {
		lacking := b.lacking[cell]
		if near, nearer, out = near|lacking, nearer|near&lacking, out|nearer&lacking; out == ^uint64(0) {
			return -1
		}
	}
	for seats := ^out; seats != 0; seats &= seats - 1 {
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
