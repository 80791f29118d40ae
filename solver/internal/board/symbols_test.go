package board

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMarkSymbolsMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func() byte { return "\x00\x01#.\x7f\x80\xa3\xff"[rng.IntN(8)] }
	for range 500 {
		want, stride, inside, wall, floor := make([]uint64, 1+rng.IntN(64)), 1+rng.IntN(80), ^uint64(0)>>rng.IntN(64), pick(), pick()
		text := make([]byte, (len(want)-1)*stride+64)
		for i := range text {
			text[i] = pick()
		}
		var wantRest [64]uint64
		var wantRows uint64
		for row := range want {
			for i, symbol := range text[row*stride:][:bits.Len64(inside)] {
				if symbol != wall {
					want[row] |= 1 << i
				}
				if symbol != wall && symbol != floor {
					wantRest[row], wantRows = wantRest[row]|1<<i, wantRows|1<<row
				}
			}
		}
		for _, kernel := range []func([]uint64, *[64]uint64, []byte, int, uint64, byte, byte) uint64{markSymbols, markSymbolsGo} {
			got, rest := make([]uint64, len(want)), [64]uint64{}
			if rows := kernel(got, &rest, text, stride, inside, wall, floor); !slices.Equal(got, want) || rest != wantRest || rows != wantRows {
				t.Fatalf("%q against %q and %q: got %b, %b, %b; want %b, %b, %b", text, wall, floor, got, rest, rows, want, wantRest, wantRows)
			}
		}
	}
}
