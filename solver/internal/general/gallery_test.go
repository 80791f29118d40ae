package general

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAGalleryFindsWhatAScanDoes(t *testing.T) {
	const cells, states = 24, 1000
	rng := rand.New(rand.NewPCG(3, 4))
	var g gallery
	var assets [][]uint8
	var steps []int32
	outdone := 0
	for state := range int32(states) {
		own, made, spare := make([]uint8, cells), rng.Int32N(10), rng.IntN(mostSpare+1)
		for cell := range own {
			own[cell] = uint8(min(1, rng.IntN(2+cell*cell/100)))
		}
		outdoes := func(rival ticket) bool {
			lacking := 0
			for cell, has := range assets[rival.state] {
				lacking += int(own[cell] &^ has)
			}
			return lacking <= spare && steps[rival.state] <= made
		}
		rival, found := g.outdoer(own, spare, made, make([]int, cells))
		if found != slices.ContainsFunc(g.seats, outdoes) || found && !outdoes(ticket{state: rival}) {
			t.Fatalf("state %d, with %d keys to spare: got %d, %t", state, spare, rival, found)
		}
		if found {
			outdone++
		}
		assets, steps = append(assets, own), append(steps, made)
		g.seat(ticket{state, made}, own)
	}
	if outdone < states/10 || outdone > states*9/10 {
		t.Errorf("%d of %d states were outdone, which tests only one outcome", outdone, states)
	}
}
