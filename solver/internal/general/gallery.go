package general

import (
	"cmp"
	"math/bits"
	"slices"
)

// A gallery has the rivals that are alike in all else, and have as many keys.
// They sit on benches of 64, so that a word compares a state with all of a bench.
type gallery struct {
	seats []ticket

	// By cell and then by bench, a bit for each rival that has the cell as an asset.
	// A few cells rule out most rivals, and only their rows need be in the cache.
	having  []uint64
	benches int // that a row has room for

	counts  []int32  // by cell, how many have it
	telling []uint16 // the cells that some lack; those that most do come first
}

// mostSpare is the most keys more that a rival may have, to be looked at.
const mostSpare = 2

// seat adds a rival, and returns the bytes that this took. Assets has 1 for each of its own, by cell.
func (g *gallery) seat(rival ticket, assets []uint8) (bytes int) {
	seated := len(g.seats)
	if seated == 64*g.benches {
		bytes = g.grow(len(assets))
	}
	for cell, has := range assets {
		if has != 0 {
			g.having[cell*g.benches+seated/64] |= 1 << (seated % 64)
			g.counts[cell]++
		} else if int(g.counts[cell]) == seated {
			g.telling = append(g.telling, uint16(cell)) // mostTargets allows 2,048
		}
	}
	if g.seats = append(g.seats, rival); len(g.seats)%64 == 0 {
		slices.SortStableFunc(g.telling, func(a, b uint16) int { return cmp.Compare(g.counts[a], g.counts[b]) })
	}
	return bytes + 16
}

func (g *gallery) grow(cells int) (bytes int) {
	if g.counts == nil {
		g.counts, bytes = make([]int32, cells), 8*cells
	}
	old, benches := g.having, g.benches+1+g.benches/2
	g.having = make([]uint64, cells*benches)
	for cell := range cells {
		copy(g.having[cell*benches:], old[cell*g.benches:][:g.benches])
	}
	g.benches = benches
	return bytes + 8*(len(g.having)-len(old))
}

// outdoer returns the state of a rival that has made at most some steps, and lacks no more
// of some assets than it has spare keys. Rows is a buffer with room for each cell.
func (g *gallery) outdoer(assets []uint8, spare int, steps int32, rows []int) (state int32, found bool) {
	n := 0
	for _, cell := range g.telling {
		rows[n] = int(cell) * g.benches
		n += int(assets[cell])
	}
	for bench := (len(g.seats)+63)/64 - 1; bench >= 0; bench-- {
		for left := missingAtMost(spare, g.having[bench:], rows[:n]); left != 0; left &= left - 1 {
			if seat := 64*bench + bits.TrailingZeros64(left); seat < len(g.seats) && g.seats[seat].steps <= steps {
				return g.seats[seat].state, true
			}
		}
	}
	return 0, false
}

// missingAtMost has the bits that are set in all but a few of some words. A few are up to mostSpare.
func missingAtMost(few int, words []uint64, which []int) uint64 {
	// These have the bits that can be missing twice more, once more, and no more.
	var twice, once, left uint64 = 0, 0, ^uint64(0)
	if few > 0 {
		once = left
	}
	if few > 1 {
		twice = left
	}
	for _, i := range which {
		word := words[i]
		if twice, once, left = twice&word, once&word|twice, left&word|once; left == 0 {
			break
		}
	}
	return left
}
