package play

import (
	"math"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A Cost is Whole + Roots·√2. It is exact, so that routes tie only if they
// really do, and the same on every CPU.
type Cost struct{ Whole, Roots int64 }

// Plus returns the sum.
func (c Cost) Plus(other Cost) Cost { return Cost{c.Whole + other.Whole, c.Roots + other.Roots} }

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
