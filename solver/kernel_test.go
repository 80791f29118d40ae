package solver

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func randomPlane(rng *rand.Rand, words int) plane {
	p := make(plane, words)
	for range rng.IntN(1 + 128*words>>rng.IntN(14)) {
		p[rng.IntN(words)] |= 1 << rng.IntN(64)
	}
	return p
}

func TestSweepMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var got, want [4]plane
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
		kernel, twin func(p, other plane)
		word         func(a, b uint64) uint64
	}{
		"add":    {plane.add, plane.addGo, func(a, b uint64) uint64 { return a | b }},
		"remove": {plane.remove, plane.removeGo, func(a, b uint64) uint64 { return a &^ b }},
		"toggle": {plane.toggle, plane.toggleGo, func(a, b uint64) uint64 { return a ^ b }},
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

func TestSortRowsMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func() byte { return "\x00\x01#.\x7f\x80\xa3\xff"[rng.IntN(8)] }
	for range 2000 {
		want, stride, wall, floor := make([]sortedRow, 1+rng.IntN(4)), 1+rng.IntN(80), pick(), pick()
		grid := make([]byte, (len(want)-1)*stride+64)
		for i := range grid {
			grid[i] = pick()
		}
		for row := range want {
			for i, symbol := range grid[row*stride:][:64] {
				want[row].notWall |= uint64(nonZero(uint64(symbol^wall))) << i
				want[row].notFloor |= uint64(nonZero(uint64(symbol^floor))) << i
			}
		}
		for _, kernel := range []func([]sortedRow, []byte, int, byte, byte){sortRows, sortRowsGo} {
			got := make([]sortedRow, len(want))
			if kernel(got, grid, stride, wall, floor); !slices.Equal(got, want) {
				t.Fatalf("%q against %q and %q: got %b, want %b", grid, wall, floor, got, want)
			}
		}
	}
}

func TestASetFindsEveryStrangerInEveryPlace(t *testing.T) {
	const members = "\x01\n#.0Zz\x7f"
	var set asciiSet
	for _, symbol := range members + "é" {
		set.add(symbol)
	}
	for _, length := range []int{1, 6, 31, 32, 33, 64, 70} {
		for at := range length {
			for b := range 256 {
				text := []byte(strings.Repeat(members, 10)[:length])
				text[at] = byte(b)
				want := strings.IndexByte(members, byte(b)) >= 0
				if set.holdsAll(string(text)) != want || set.holdsAllGo(string(text)) != want {
					t.Fatalf("%q: want %t", text, want)
				}
			}
		}
	}
}
