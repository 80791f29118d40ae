package general

import "github.com/mazeq/mazeq/internal/maze/play"

// bypasses drops the legs that make a detour over a landmark at which nothing was gained.
//
// If the landmark before has a shorter leg to the same place, that one gets there
// sooner, and with a key for any door that it has left shut. So go the legs that
// lead from a door back to the side that it was opened from.
type bypasses struct {
	network *network
	sooner  []int32 // by landmark, the steps of the leg from the one before; 0 between calls
	kept    []leg
}

// filter takes the legs from a state that is some steps after another. The result is good until the next call.
func (b *bypasses) filter(legs []leg, before, here play.State, steps int32) []leg {
	n := b.network
	if event := n.walker.game.Meet(before, here.At()); event != play.Moved && event != play.OpenedDoor {
		return legs
	}
	direct := n.legs[n.numbers[before.At()]]
	for _, l := range direct {
		b.sooner[n.numbers[l.entered]] = l.steps
	}
	b.sooner[0], b.kept = 0, b.kept[:0]
	for _, l := range legs {
		if other := b.sooner[n.numbers[l.entered]]; other == 0 || other >= steps+l.steps {
			b.kept = append(b.kept, l)
		}
	}
	for _, l := range direct {
		b.sooner[n.numbers[l.entered]] = 0
	}
	return b.kept
}
