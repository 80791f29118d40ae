package play

import (
	"math/big"
	"testing"
)

// Pell's numbers p and q make p and q·√2 as close as whole numbers of their size can be.
func TestCostsThatNoFloatTellsApart(t *testing.T) {
	for p, q := int64(1), int64(1); p < 1<<60; p, q = p+2*q, p+q {
		want := new(big.Int).Mul(big.NewInt(p), big.NewInt(p)).Cmp(new(big.Int).Mul(big.NewInt(q), big.NewInt(2*q)))
		whole, roots := Cost{p + 7, 3}, Cost{7, q + 3}
		if whole.Compare(roots) != want || roots.Compare(whole) != -want || whole.Compare(whole) != 0 {
			t.Fatalf("%d against %d·√2: got %d, want %d", p, q, whole.Compare(roots), want)
		}
	}
}
