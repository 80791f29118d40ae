package solver

// Whether a maze can be won needs no search. Keys are never used up and every
// move can be undone, so one flood fill that opens doors as it reaches their
// keys finds every cell that can be stood on.

// A region is the cells that a flood has reached.
type region struct {
	reached  plane
	passable plane
	home     plane  // what it reached before it opened any door, if it has
	held     keySet // the keys whose doors are passable
	won      bool   // it reached the goal, and so may have stopped early
}

// explore floods the maze from the start, leaving the banned keys lying.
func (w *workspace) explore(banned keySet) region {
	r := region{reached: w.newPlane(), passable: w.newPlane()}
	w.passableWith(r.passable, 0)
	r.reached[w.start.word()] = w.start.bit()
	for w.fill(&r); !r.won; {
		found := w.keysIn(r.reached, w.keysPresent&^r.held&^banned)
		if found == 0 {
			r.won = w.allKeys && r.held == w.keysPresent
			break
		}
		if r.home == nil {
			r.home = w.clonePlane(r.reached)
		}
		w.unlock(&r, found)
	}
	return r
}

// keysIn returns those of the kinds that have a key among the cells.
func (b *board) keysIn(cells plane, kinds keySet) (found keySet) {
	for kind := range kinds.kinds() {
		if cells.meets(b.keyCells(kind)) {
			found |= 1 << kind
		}
	}
	return found
}

// passableWith sets p to the cells that can be entered with some keys.
func (b *board) passableWith(p plane, held keySet) {
	copy(p, b.ground)
	for kind := range (b.doorsPresent &^ held).kinds() {
		p.remove(b.doorCells(kind))
	}
	if !held.covers(b.exitNeeds) {
		p.remove(b.exits())
	}
}

// unlock opens the doors of more keys, and floods on through them.
func (w *workspace) unlock(r *region, keys keySet) {
	r.held |= keys
	w.passableWith(r.passable, r.held)
	w.fill(r)
}

// fill floods until it can go no further, or finds an exit that wins.
func (w *workspace) fill(r *region) {
	var goal plane
	if !w.allKeys {
		goal = w.exits()
	}
	r.won = w.flood(r.reached, r.passable, goal)
}

// flood grows reached through passable. It stops early and returns true on
// entering goal, which may be nil.
func (w *workspace) flood(reached, passable, goal plane) (met bool) {
	if w.folded() {
		return w.floodFolded(reached, passable, goal)
	}
	return w.floodTiled(reached, passable, goal)
}
