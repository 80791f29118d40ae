package solver

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestSweepMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		tiles := newTiling(1+rng.IntN(70), 1+rng.IntN(70))
		var got, want [5]plane
		for i := range got {
			got[i] = make(plane, tiles.words)
			for range rng.IntN(1 + tiles.height*tiles.width>>rng.IntN(8)) {
				at := tiles.cell(rng.IntN(tiles.height), rng.IntN(tiles.width))
				got[i][at.tile()] |= at.bit()
			}
			want[i] = slices.Clone(got[i])
		}
		stamp := phaseAt(rng.IntN(4))
		alive, hit := sweepTiles(&tiles, got[0], got[1], got[2], got[3], got[4], stamp)
		wantAlive, wantHit := sweepTilesGo(&tiles, want[0], want[1], want[2], want[3], want[4], stamp)
		if alive != wantAlive || hit != wantHit || !reflect.DeepEqual(got, want) {
			t.Fatalf("the kernels differ on %d×%d", tiles.height, tiles.width)
		}
	}
}
