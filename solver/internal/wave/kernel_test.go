package wave

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func randomPlane(rng *rand.Rand, words int) Plane {
	p := make(Plane, words)
	for range rng.IntN(1 + 128*words>>rng.IntN(14)) {
		p[rng.IntN(words)] |= 1 << rng.IntN(64)
	}
	return p
}

func TestSweepMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var got, want [4]Plane
		words := 8 * (1 + rng.IntN(8))
		for i, words := range []int{len(half{}), words, words, words} {
			got[i] = randomPlane(rng, words)
			want[i] = slices.Clone(got[i])
		}
		color, now := rng.IntN(2), rng.IntN(8)
		end := now + 1 + rng.IntN(40)
		time, hits, alive := sweep((*half)(got[0]), got[1], got[2], got[3], color, now, end)
		wantTime, wantHits, wantAlive := sweepGo((*half)(want[0]), want[1], want[2], want[3], color, now, end)
		if time != wantTime || hits != wantHits || alive != wantAlive || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %d, %b, %t; want %d, %b, %t, and equal planes", time, hits, alive, wantTime, wantHits, wantAlive)
		}
	}
}

func TestPlanesCombineWordByWord(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		kernel, twin func(p, other Plane)
		word         func(a, b uint64) uint64
	}{
		"add":    {Plane.Add, addGo, func(a, b uint64) uint64 { return a | b }},
		"remove": {Plane.Remove, removeGo, func(a, b uint64) uint64 { return a &^ b }},
		"toggle": {Plane.Toggle, toggleGo, func(a, b uint64) uint64 { return a ^ b }},
	} {
		for i := range 200 {
			p, other := randomPlane(rng, 80), randomPlane(rng, 80)[:i%11*wordsAtOnce]
			want, twin := slices.Clone(p), slices.Clone(p)
			for word, cells := range other {
				want[word] = c.word(p[word], cells)
			}
			c.kernel(p, other)
			c.twin(twin, other)
			if !slices.Equal(p, want) || !slices.Equal(twin, want) {
				t.Fatalf("%s: got %x and %x, want %x", name, p, twin, want)
			}
		}
	}
}
