package board

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMarkSymbolsMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func() byte { return "\x00\x01#.\x7f\x80\xa3\xff"[rng.IntN(8)] }
	for range 2000 {
		want, stride, wall, floor := make([]markedRow, 1+rng.IntN(4)), 1+rng.IntN(80), pick(), pick()
		text := make([]byte, (len(want)-1)*stride+64)
		for i := range text {
			text[i] = pick()
		}
		for row := range want {
			for i, symbol := range text[row*stride:][:64] {
				want[row].notWall |= uint64(min(1, symbol^wall)) << i
				want[row].notFloor |= uint64(min(1, symbol^floor)) << i
			}
		}
		for _, kernel := range []func([]markedRow, []byte, int, byte, byte){markSymbols, markSymbolsGo} {
			got := make([]markedRow, len(want))
			kernel(got, text, stride, wall, floor)
			if !slices.Equal(got, want) {
				t.Fatalf("%q against %q and %q: got %b, want %b", text, wall, floor, got, want)
			}
		}
	}
}
