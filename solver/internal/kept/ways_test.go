package kept

import (
	"math/rand/v2"
	"testing"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

func TestRelaxMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		kinds, from := 1+rng.IntN(fewKinds), rng.IntN(maxAtlasLandmarks)
		var got wayTable
		var legs row
		for at := range got {
			got[at], legs[at] = unexplored, rng.Int32N(100)
			for held := range 1 << kinds {
				got[at][held] = []int32{rng.Int32N(20), rng.Int32N(20), farAway}[rng.IntN(2+at%2)]
			}
		}
		gives, needs := grid.KeySet(1)<<rng.IntN(kinds), grid.KeySet(0)
		if rng.IntN(2) == 0 {
			gives, needs = 0, grid.KeySet(rng.IntN(1<<kinds))
		}
		want, to := got, rng.Uint64()&rng.Uint64()&^(1<<from)
		changed, wantChanged := relax(&got, 1<<kinds, from, gives, needs, to, &legs), relaxGo(&want, 1<<kinds, from, gives, needs, to, &legs)
		if changed != wantChanged || got != want {
			t.Fatalf("past a landmark that gives %b and needs %b: changed %b, want %b, and equal tables", gives, needs, changed, wantChanged)
		}
	}
}
