package play

import (
	"math/bits"
	"slices"
)

// A Set numbers states of one game from 0, in the order in which they are
// first added. It keeps them in pages that never move, so it can fill most of a
// memory limit. The zero value works.
type Set struct {
	pages     []State
	words     int // of a state
	pageShift int
	count     int32
	table     []slot // open addressing, at most half full
}

type slot struct {
	hash   uint32
	number int32 // from 1, so that the zero slot is free
}

const pageWordsShift = 16

// Len returns the number of states.
func (t *Set) Len() int32 { return t.count }

// At returns a state by its number. The caller must not change it.
func (t *Set) At(number int32) State {
	first := int(number) & (1<<t.pageShift - 1) * t.words
	return t.pages[number>>t.pageShift][first : first+t.words]
}

// Add returns the number of a state, of which it keeps a copy if it is new.
func (t *Set) Add(s State) (number int32, added bool) {
	if 2*int(t.count) >= len(t.table) {
		t.grow()
	}
	hash := s.hash()
	found := t.find(s, hash)
	if added = found.number == 0; added {
		t.keep(s)
		*found = slot{hash, t.count}
	}
	return found.number - 1, added
}

// Has reports whether a state has been added.
func (t *Set) Has(s State) bool { return t.count > 0 && t.find(s, s.hash()).number != 0 }

// find returns the slot of a state, or the free one that it would take.
func (t *Set) find(s State, hash uint32) *slot {
	for mask, i := uint32(len(t.table)-1), hash; ; i++ {
		if found := &t.table[i&mask]; found.number == 0 || found.hash == hash && slices.Equal(t.At(found.number-1), s) {
			return found
		}
	}
}

func (t *Set) keep(s State) {
	switch {
	case t.count == 0: // the first page grows as it fills, since most searches are small
		t.words, t.pageShift = len(s), max(0, pageWordsShift-bits.Len(uint(len(s))))
		t.pages = []State{nil}
	case t.count&(1<<t.pageShift-1) == 0:
		t.pages = append(t.pages, make(State, 0, t.words<<t.pageShift))
	}
	last := len(t.pages) - 1
	t.pages[last] = append(t.pages[last], s...)
	t.count++
}

func (t *Set) grow() {
	old := t.table
	t.table = make([]slot, max(64, 2*len(old)))
	mask := uint32(len(t.table) - 1)
	for _, taken := range old {
		if taken.number == 0 {
			continue
		}
		i := taken.hash & mask
		for t.table[i].number != 0 {
			i = (i + 1) & mask
		}
		t.table[i] = taken
	}
}

// Bytes returns the most that a Set uses for each state like this one: its
// words, and its slots at the moment when the table doubles.
func (s State) Bytes() int { return 4*len(s) + 6*8 }

func (s State) hash() uint32 {
	const golden = 0x9e3779b97f4a7c15
	var h uint64
	for _, word := range s {
		h = (bits.RotateLeft64(h, 26) ^ uint64(word)) * golden
	}
	return uint32(h >> 32)
}
