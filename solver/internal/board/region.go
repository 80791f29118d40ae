package board

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// Whether a maze can be won needs no search. Keys are never used up and every
// move can be undone, so one flood fill that opens doors as it reaches their
// keys finds every cell that can be stood on.

// A Region is the cells that a flood has reached.
type Region struct {
	Reached wave.Plane
	Held    grid.KeySet // the keys whose doors are passable
	Won     bool        // it reached the goal, and so may have stopped early
}

// Explore floods on from some cells that are in reach without keys, or with nil
// from the start alone. It leaves the banned keys lying, and stops at the goal.
func (b *Board) Explore(from wave.Plane, banned grid.KeySet) Region {
	r, passable := Region{Reached: b.Clone(from)}, b.NewPlane()
	r.Reached.Set(b.Start)
	b.fill(&r, passable)
	for !r.Won {
		found := b.KeysIn(r.Reached, b.KeysPresent&^r.Held&^banned)
		if found == 0 {
			r.Won = b.AllKeys && r.Held == b.KeysPresent
			break
		}
		r.Held |= found
		b.fill(&r, passable)
	}
	return r
}

// Widen returns what a region becomes with more keys.
func (b *Board) Widen(r Region, keys grid.KeySet) Region {
	if r.Held.Covers(keys) {
		return r
	}
	wider := Region{Reached: b.Clone(r.Reached), Held: r.Held | keys}
	b.fill(&wider, b.NewPlane())
	return wider
}

// fill floods until it can go no further, or finds an exit that wins.
func (b *Board) fill(r *Region, scratch wave.Plane) {
	goal := b.Exits
	if b.AllKeys {
		goal = nil
	}
	b.PassableWith(scratch, r.Held)
	r.Won = b.Flood(r.Reached, scratch, goal)
}

// KeysIn returns those of the kinds that have a key among the cells.
func (b *Board) KeysIn(cells wave.Plane, kinds grid.KeySet) (found grid.KeySet) {
	for kind := range kinds.Kinds() {
		if cells.Meets(b.Keys(kind)) {
			found |= 1 << kind
		}
	}
	return found
}

// PassableWith sets p to the cells that can be entered with some keys.
func (b *Board) PassableWith(p wave.Plane, held grid.KeySet) {
	copy(p, b.Ground)
	for kind := range (b.DoorsPresent &^ held).Kinds() {
		p.Remove(b.Doors(kind))
	}
	if !held.Covers(b.ExitNeeds) {
		p.Remove(b.Exits)
	}
}
