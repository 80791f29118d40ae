package kept

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A puzzle is a board cut down to what bears on the shortest route. A key that
// opens nothing is floor, a door without a key is wall, and the kinds that are
// left are numbered from 0.
type puzzle struct {
	board       *board.Board
	kinds       int
	keys, doors []wave.Plane        // by kind; a kind's doors may be nil
	exits       wave.Plane          // nil if they are neither the goal nor doors
	renumbered  [grid.MaxKeys]uint8 // by kind in the rules
	inRules     [grid.MaxKeys]uint8 // the reverse
	exitNeeds   grid.KeySet
	landmarks   int  // how many keys and doors there are
	keyCells    int  // how many of those are keys
	collect     bool // the goal is every key, not an exit
	asked       Asked

	flooded  board.Region
	home     wave.Plane  // cells that are known to be in reach without keys, the start among them
	marks    wave.Plane  // where a wave must report: the keys and the goal
	passable wave.Plane  // see passableWith
	unlocked grid.KeySet // the keys that it is for
}

func (p *puzzle) everyKey() grid.KeySet { return 1<<p.kinds - 1 }

type doorState bool

const (
	doorsLocked doorState = false
	doorsOpen   doorState = true
)

// reduce makes p the puzzle of a board. It can be searched if it has a goal,
// and the keys that its exits need.
func (p *puzzle) reduce(b *board.Board, doors doorState, asked Asked) {
	*p = puzzle{asked: asked, keys: p.keys[:0], doors: p.doors[:0]}
	p.board, p.collect, p.passable, p.marks, p.home = b, b.AllKeys, b.NewPlane(), b.NewPlane(), b.NewPlane()
	p.home.Set(b.Start)
	b.KeepTrails(asked == ItsMoves)

	locks, exitNeeds, open := b.DoorsPresent, b.ExitNeeds, grid.KeySet(0)
	if doors == doorsOpen {
		locks, exitNeeds, open = 0, 0, ^grid.KeySet(0)
	}
	b.PassableWith(p.passable, open)

	matter := b.KeysPresent
	if !b.AllKeys {
		matter &= locks | exitNeeds
		p.exits = b.Exits
		p.marks.Add(p.exits)
	} else if exitNeeds != 0 && matter.Covers(exitNeeds) {
		p.exits = b.Exits
	}
	for kind := range matter.Kinds() {
		p.keys, p.doors = append(p.keys, b.Keys(kind)), append(p.doors, nil)
		p.renumbered[kind], p.inRules[p.kinds] = uint8(p.kinds), uint8(kind)
		p.marks.Add(b.Keys(kind))
		p.keyCells += b.Count(grid.Key.Tile(kind))
		if locks.Has(kind) {
			p.doors[p.kinds] = b.Doors(kind)
			p.landmarks += b.Count(grid.Door.Tile(kind))
		}
		if exitNeeds.Has(kind) {
			p.exitNeeds |= 1 << p.kinds
		}
		p.kinds++
	}
	p.landmarks += p.keyCells
}

// hasRoute costs a flood, but only the first time.
func (p *puzzle) hasRoute() bool {
	if !p.flooded.Won && p.flooded.Reached == nil {
		p.flooded = p.board.Explore(p.home, 0)
	}
	return p.flooded.Won
}

// keyAt returns the key that lies on a marked cell or a door, if any.
func (p *puzzle) keyAt(at wave.Cell) grid.KeySet {
	if tile := p.board.TileAt(at); tile.Role() == grid.Key {
		return 1 << p.renumbered[tile.Kind()]
	}
	return 0
}

// passableWith returns the cells that can be entered with some keys, good until
// the next call. Each call changes only the doors that differ from the last.
func (p *puzzle) passableWith(held grid.KeySet) wave.Plane {
	for kind := range (held ^ p.unlocked).Kinds() {
		p.passable.Toggle(p.doors[kind])
	}
	if held.Covers(p.exitNeeds) != p.unlocked.Covers(p.exitNeeds) {
		p.passable.Toggle(p.exits)
	}
	p.unlocked = held
	return p.passable
}

// touch returns the keys held after entering a marked cell, and whether that wins.
func (p *puzzle) touch(held grid.KeySet, at wave.Cell) (more grid.KeySet, wins bool) {
	key := p.keyAt(at)
	if key == 0 { // an exit
		return held, true
	}
	return held | key, p.collect && held|key == p.everyKey()
}

// keyMarks are the marks of a puzzle, less the keys of some kinds.
type keyMarks struct {
	cells    wave.Plane
	unmarked grid.KeySet
}

// without returns where a wave must report, good until the next call. Where a
// plane is cheap, it is worth not stopping at the copies of held keys.
func (m *keyMarks) without(p *puzzle, held grid.KeySet) wave.Plane {
	if held == p.everyKey() && !p.collect {
		return p.exits
	}
	if p.board.Folded() && p.keyCells > p.kinds {
		for kind := range (held ^ m.unmarked).Kinds() {
			m.cells.Toggle(p.keys[kind])
		}
		m.unmarked = held
	}
	return m.cells
}
