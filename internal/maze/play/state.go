package play

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A State is all that changes in play. The states of one game are equally long,
// and two are the same just if their words are, so a search can copy, hash and
// compare them as they are.
type State []uint32

const (
	atWord = iota
	heldWord
	flippedWord
	leftWord // the items not taken or, under the goal of boxes, the targets not covered
	fixedWords

	wordBits = 32
)

// First returns the state in which play begins.
func (g *Game) First() State {
	s := make(State, g.words)
	s[atWord], s[leftWord] = uint32(g.Start), uint32(g.Count(grid.Item))
	for kind := range g.StartHeld().Kinds() {
		g.addKeys(s, kind, g.StartKeys[kind])
	}
	if g.boxes > 0 || g.Goal == grid.Boxes {
		g.placeBoxes(s)
	}
	return s
}

// Clone returns a copy.
func (s State) Clone() State { return slices.Clone(s) }

// At returns the cell stood on.
func (s State) At() grid.Cell { return grid.Cell(s[atWord]) }

// Place sets the cell stood on, for a search that knows a walk there that changes nothing else.
func (s State) Place(c grid.Cell) { s[atWord] = uint32(c) }

// Held returns the kinds of which a key is in hand.
func (s State) Held() grid.KeySet { return grid.KeySet(s[heldWord]) }

// Flipped reports whether the gates of a kind are not as they started.
func (s State) Flipped(kind int) bool { return s[flippedWord]>>kind&1 != 0 }

// ItemsLeft returns how many items have not been taken, under a goal that allows them.
func (s State) ItemsLeft() int { return int(s[leftWord]) }

// InHand returns how many keys of a kind are in hand: at most 1 of a kept kind.
func (g *Game) InHand(s State, kind int) int {
	if g.Spent.Has(kind) {
		return int(s[g.countWords[kind]])
	}
	return int(s.Held() >> kind & 1)
}

func (g *Game) addKeys(s State, kind, n int) {
	s[heldWord] |= 1 << kind
	if !g.Spent.Has(kind) {
		return
	}
	s[g.countWords[kind]] += uint32(n)
	if s[g.countWords[kind]] == 0 {
		s[heldWord] &^= 1 << kind
	}
}

// Used reports whether a cell is an item or a spent key that has been taken, or
// a door that a spent key has opened.
func (g *Game) Used(s State, c grid.Cell) bool {
	word, bit := g.usedBit(c)
	return s[word]&bit != 0
}

func (g *Game) useUp(s State, c grid.Cell) {
	word, bit := g.usedBit(c)
	s[word] |= bit
}
