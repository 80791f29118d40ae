package diagnosis

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// OfBoard diagnoses a board whose flood r ended short of the goal.
func OfBoard(b *board.Board, r board.Region) (Cause, Reach) {
	reach := Reach{b.Legend.Spell(grid.Key, r.Held|b.Legend.StartHeld()), blockedDoors(b, r), b.CountCells(r.Reached)}
	return widen(b, r), reach
}

// widen gives the player more and more until the goal is in reach: first every
// key that the maze contains, then every key that the rules know.
func widen(b *board.Board, r board.Region) Cause {
	if !b.AllKeys && b.Exits == nil {
		return Cause{noExit, sayNoExit(b.Legend)}
	}
	withPresent := b.Widen(r, b.KeysPresent)
	if outOfReach(b, withPresent) == nil {
		door, kind := obstacle(b, r, withPresent.Held)
		key, plight := locate(b, kind, withPresent)
		return Cause{keyUnreachable, sayKeyUnreachable(name(b, door), name(b, key), plight)}
	}
	withAll := b.Widen(withPresent, 1<<len(b.Legend.Symbols(grid.Key))-1)
	if goal := outOfReach(b, withAll); goal != nil {
		return Cause{walledOff, sayWalledOff(name(b, goal.First()))}
	}
	door, kind := obstacle(b, withPresent, withAll.Held)
	return Cause{keyMissing, sayKeyMissing(b.Legend, name(b, door), kind)}
}

// locate returns a key that the player cannot get, and says whether doors or
// walls are in the way. r is any region that has the start.
func locate(b *board.Board, kind int, r board.Region) (key wave.Cell, _ plight) {
	keys, reached := b.Keys(kind), b.Clone(r.Reached)
	if !reached.Meets(keys) {
		b.Flood(reached, b.Ground, keys)
	}
	for word := range reached {
		reached[word] &= keys[word]
	}
	if key = reached.First(); key != wave.NoCell {
		return key, behindDoors
	}
	return keys.First(), behindWalls
}

// outOfReach returns the cells of a goal that a region misses, or nil.
func outOfReach(b *board.Board, r board.Region) wave.Plane {
	if b.AllKeys {
		if missed := b.KeysPresent &^ b.KeysIn(r.Reached, b.KeysPresent); missed != 0 {
			return b.Keys(missed.First())
		}
	} else if !r.Won {
		return b.Exits
	}
	return nil
}

// obstacle returns a door at the edge of r that stands between it and the goal,
// and a key that the door lacks. The keys in enough must open a way.
//
// It first drops each key that the way can do without, and then floods back
// from the goal, so the door is no decoy: a route goes through it, and no
// route is left without its key.
func obstacle(b *board.Board, r board.Region, enough grid.KeySet) (door wave.Cell, kind int) {
	goal, passable, beyond, behind := outOfReach(b, r), b.NewPlane(), b.NewPlane(), b.NewPlane()
	// Every flood starts from beyond, the part that needs no more keys.
	restart := func(keys grid.KeySet) {
		b.PassableWith(passable, keys)
		copy(behind, goal)
		if !keys.Covers(b.ExitNeeds) {
			behind.Remove(b.Exits)
		}
		behind.Add(beyond)
	}
	restart(r.Held)
	b.Flood(behind, passable, nil)
	copy(beyond, behind)

	extra := enough &^ r.Held & (b.DoorsPresent | b.ExitNeeds)
	for k := range extra.Kinds() {
		fewer := extra &^ (1 << k)
		if fewer == 0 {
			continue
		}
		restart(r.Held | fewer)
		if b.Joined(behind, r.Reached, passable) {
			extra = fewer
		}
	}
	restart(r.Held | extra)
	passable.Remove(r.Reached)
	b.Flood(behind, passable, nil)

	door = b.FirstBeside(r.Reached, behind)
	if tile := b.TileAt(door); tile.Role() == grid.Door {
		return door, tile.Kind()
	}
	return door, (b.ExitNeeds &^ r.Held).First()
}

// blockedDoors lists the closed doors around a region, and then the closed exits.
func blockedDoors(b *board.Board, r board.Region) string {
	var blocked grid.KeySet
	for kind := range (b.DoorsPresent &^ r.Held).Kinds() {
		if b.FirstBeside(r.Reached, b.Doors(kind)) != wave.NoCell {
			blocked |= 1 << kind
		}
	}
	list := b.Legend.Spell(grid.Door, blocked)
	if r.Held.Covers(b.ExitNeeds) || b.FirstBeside(r.Reached, b.Exits) == wave.NoCell {
		return list
	}
	met := map[rune]bool{}
	for p, symbol := range grid.Symbols(b.Maze) {
		if at := b.Cell(wave.Spot(p)); b.Exits.Has(at) && b.Beside(r.Reached, at.Word())&at.Bit() != 0 {
			met[symbol] = true
		}
	}
	for _, symbol := range b.Legend.Symbols(grid.Exit) {
		if met[symbol] {
			list += string(symbol)
		}
	}
	return list
}

func name(b *board.Board, at wave.Cell) string {
	return b.Legend.Describe(b.TileAt(at).Role(), b.SymbolAt(at), grid.Place(b.Spot(at)))
}
