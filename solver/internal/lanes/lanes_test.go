package lanes

import (
	"math/big"
	"testing"

	"github.com/mazeq/mazeq/internal/maze/play"
)

// Pell's numbers p and q make p and q·√2 as close as whole numbers of their size can be.
func TestCostsThatNoFloatTellsApart(t *testing.T) {
	for p, q := int64(1), int64(1); q < 1<<46; p, q = p+2*q, p+q {
		isLess := new(big.Int).Mul(big.NewInt(p), big.NewInt(p)).Cmp(new(big.Int).Mul(big.NewInt(q), big.NewInt(2*q))) < 0
		wholes, roots := lengthOf(play.Cost{Whole: p + 7, Roots: 3}), lengthOf(play.Cost{Whole: 7, Roots: q + 3})
		if wholes.Less(roots) != isLess || roots.Less(wholes) == isLess {
			t.Fatalf("%d against %d·√2: want less to be %t", p, q, isLess)
		}
	}
}
