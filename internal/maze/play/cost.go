package play

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A Cost is Whole + Roots·√2. It is exact, so that routes tie only if they
// really do, and the same on every CPU.
type Cost struct{ Whole, Roots int64 }

// Plus returns the sum.
func (c Cost) Plus(other Cost) Cost { return Cost{c.Whole + other.Whole, c.Roots + other.Roots} }

// Compare returns -1, 0 or 1 as the cost is less than another, the same, or more.
func (c Cost) Compare(other Cost) int {
	whole, roots := c.Whole-other.Whole, other.Roots-c.Roots // is whole less than roots·√2?
	if whole == 0 || roots == 0 || (whole < 0) != (roots < 0) {
		return cmp.Compare(whole, roots)
	}
	if whole < 0 {
		return -other.Compare(c)
	}
	high, low := bits.Mul64(uint64(whole), uint64(whole))
	otherHigh, otherLow := bits.Mul64(uint64(roots), 2*uint64(roots))
	return cmp.Or(cmp.Compare(high, otherHigh), cmp.Compare(low, otherLow))
}

// Float returns the nearest number. The inner conversion forbids a fused multiply-add.
func (c Cost) Float() float64 { return float64(c.Whole) + float64(float64(c.Roots)*math.Sqrt2) }

// A Price numbers what a move can cost in one game, from 0, which is 1.
type Price uint16

// Prices returns a bound on them.
func (g *Game) Prices() int { return 2 * len(g.Costs) }

// Price returns that of a move whose first cell is given.
func (g *Game) Price(first grid.Cell, move Move) Price {
	var price Price
	if g.Surfaces&grid.Costly != 0 {
		price = Price(2 * g.SurfaceAt(first).CostIndex())
	}
	if g.RootTwo && move.Diagonal() {
		price++
	}
	return price
}

// Cost returns what a price stands for.
func (g *Game) Cost(p Price) Cost {
	if p&1 != 0 {
		return Cost{Roots: int64(g.Costs[p/2])}
	}
	return Cost{Whole: int64(g.Costs[p/2])}
}
