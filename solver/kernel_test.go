package solver

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestSweepMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var got, want [4]plane
		for i := range got {
			got[i] = make(plane, 2*foldWords)
			for range rng.IntN(1 + 8192>>rng.IntN(14)) {
				got[i][rng.IntN(len(got[i]))] |= 1 << rng.IntN(64)
			}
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

func TestDifferMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func() byte { return "\x00\x01#.\x7f\x80\xa3\xff"[rng.IntN(8)] }
	for range 5000 {
		var cells [64]byte
		var want [2]uint64
		wall, floor := pick(), pick()
		for i := range cells {
			cells[i] = pick()
			want[0] |= uint64(nonZero(uint64(cells[i]^wall))) << i
			want[1] |= uint64(nonZero(uint64(cells[i]^floor))) << i
		}
		for _, kernel := range []func(*[64]byte, byte, byte) (uint64, uint64){differ, differGo} {
			if notWall, notFloor := kernel(&cells, wall, floor); [2]uint64{notWall, notFloor} != want {
				t.Fatalf("%q against %q and %q: got %b and %b, want %b", cells, wall, floor, notWall, notFloor, want)
			}
		}
	}
}
