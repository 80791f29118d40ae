package solver

import (
	"fmt"
	"strings"
)

// diagnose explains a maze whose flood r ended short of the goal.
func (w *workspace) diagnose(r region, maze string) Result {
	result := Result{
		ReachableKeys:  spell(w.keys, r.held),
		BlockedDoors:   w.blockedDoors(r, maze),
		ReachableCells: r.reached.count(),
	}
	if !w.allKeys && w.exits() == nil {
		result.Code, result.Reason = NoExit, fmt.Sprintf("the maze has no exit %.40q", w.rules.Exit)
		return result
	}

	// Give the player more and more until the goal is in reach: first every
	// key that the maze contains, then every key that the rules know.
	withPresent := w.widen(r, w.keysPresent)
	if w.outOfReach(withPresent) == nil {
		door, kind := w.obstacle(r, withPresent.held)
		result.Code = KeyUnreachable
		key, obstacle := w.locate(kind, withPresent)
		result.Reason = fmt.Sprintf("%s needs %s, which is %s", w.name(door, maze), w.name(key, maze), obstacle)
		return result
	}
	withAll := w.widen(withPresent, 1<<len(w.keys)-1)
	if goal := w.outOfReach(withAll); goal != nil {
		result.Code = WalledOff
		result.Reason = fmt.Sprintf("walls cut off %s from the start", w.name(goal.first(), maze))
		return result
	}
	door, kind := w.obstacle(withPresent, withAll.held)
	result.Code = KeyMissing
	result.Reason = fmt.Sprintf("%s has no key in the maze: it needs %c", w.name(door, maze), w.keys[kind])
	return result
}

// locate returns a key that the player cannot get, and says whether doors or
// walls are in the way. r is any region that has the start.
func (w *workspace) locate(kind int, r region) (key cell, obstacle string) {
	keys, reached := w.keyCells(kind), w.clonePlane(r.reached)
	if !reached.meets(keys) && !w.flood(reached, w.ground, keys) {
		return keys.first(), "walled off"
	}
	for word := range reached {
		reached[word] &= keys[word]
	}
	return reached.first(), "itself locked away"
}

// widen returns what a region becomes with more keys.
func (w *workspace) widen(r region, keys keySet) region {
	if r.held.covers(keys) {
		return r
	}
	wider := region{reached: w.clonePlane(r.reached), passable: w.newPlane(), held: r.held}
	w.unlock(&wider, keys)
	return wider
}

// outOfReach returns the cells of a goal that a region misses, or nil.
func (b *board) outOfReach(r region) plane {
	if b.allKeys {
		if missed := b.keysPresent &^ b.keysIn(r.reached, b.keysPresent); missed != 0 {
			return b.keyCells(missed.first())
		}
	} else if !r.won {
		return b.exits()
	}
	return nil
}

// obstacle returns a door at the edge of r that stands between it and the goal,
// and a key that the door lacks. The keys in enough must open a way.
//
// It first drops each key that the way can do without, and then floods back
// from the goal, so the door is no decoy: a route goes through it, and no
// route is left without its key.
func (w *workspace) obstacle(r region, enough keySet) (door cell, kind int) {
	goal, passable, beyond, behind := w.outOfReach(r), w.newPlane(), w.newPlane(), w.newPlane()
	// Every flood starts from beyond, the part that needs no more keys.
	restart := func(keys keySet) {
		w.passableWith(passable, keys)
		copy(behind, goal)
		if !keys.covers(w.exitNeeds) {
			behind.remove(w.exits())
		}
		behind.add(beyond)
	}
	restart(r.held)
	w.flood(behind, passable, nil)
	copy(beyond, behind)

	extra := enough &^ r.held & (w.doorsPresent | w.exitNeeds)
	for k := range extra.kinds() {
		if fewer := extra &^ (1 << k); fewer != 0 {
			if restart(r.held | fewer); w.flood(behind, passable, r.reached) {
				extra = fewer
			}
		}
	}
	restart(r.held | extra)
	passable.remove(r.reached)
	w.flood(behind, passable, nil)

	door = w.firstBeside(r.reached, behind)
	for k := range (extra & w.doorsPresent).kinds() {
		if w.doorCells(k).has(door) {
			return door, k
		}
	}
	return door, (w.exitNeeds &^ r.held).first()
}

// firstBeside returns the first of the cells that is one move from a region, or noCell.
func (l *layout) firstBeside(region, cells plane) cell {
	for word, candidates := range cells {
		if candidates != 0 {
			if met := candidates & l.beside(region, word); met != 0 {
				return patch{word, met}.first()
			}
		}
	}
	return noCell
}

// blockedDoors lists the closed doors around a region, and then the closed exits.
func (w *workspace) blockedDoors(r region, maze string) string {
	var blocked keySet
	for kind := range (w.doorsPresent &^ r.held).kinds() {
		if w.firstBeside(r.reached, w.doorCells(kind)) != noCell {
			blocked |= 1 << kind
		}
	}
	list := spell(w.doors, blocked)
	if r.held.covers(w.exitNeeds) || w.firstBeside(r.reached, w.exits()) == noCell {
		return list
	}
	met := map[rune]bool{}
	for at, symbol := range w.symbols(maze) {
		if w.exits().has(at) && w.beside(r.reached, at.word())&at.bit() != 0 {
			met[symbol] = true
		}
	}
	for _, symbol := range w.rules.Exit {
		if met[symbol] {
			list += string(symbol)
			met[symbol] = false
		}
	}
	return list
}

// symbols yields each cell of the maze with its symbol.
func (l *layout) symbols(maze string) func(yield func(cell, rune) bool) {
	return func(yield func(cell, rune) bool) {
		row, column := 0, 0
		for _, symbol := range maze {
			if symbol == '\n' {
				row, column = row+1, 0
			} else if column++; !yield(l.cell(row, column-1), symbol) {
				return
			}
		}
	}
}

// name describes a key, door or exit, as in "door C at row 4, column 9".
func (b *board) name(at cell, maze string) string {
	row, column := b.place(at)
	symbol := rune(b.grid[row*(b.width+1)+column])
	if b.wideRoles != nil {
		symbol = []rune(strings.SplitN(maze, "\n", row+2)[row])[column]
	}
	noun := "exit"
	if r := b.role(symbol); r >= roleDoor {
		noun = "door"
	} else if r >= roleKey {
		noun = "key"
	}
	return fmt.Sprintf("%s %c at %s", noun, symbol, rowAndColumn(row+1, column+1))
}
