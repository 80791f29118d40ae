package wave

import "github.com/mazeq/mazeq/solver/internal/budget"

// Waves is the number of planes in the visited buffer: one for each set of up
// to six keys.
const Waves = 64

// An Arena has the planes and waves of one maze, and counts them against a
// budget. It is pooled, so a warm solve allocates none of them.
type Arena struct {
	Layout
	budget.Budget

	// visited is the buffer of 64·N·M bits, plus the border: a plane for each
	// wave. A plane is first written when its wave starts, so the system never
	// has to back those that a search leaves alone.
	visited []uint64
	waves   [Waves]Wave
	started uint64 // a bit for each wave that has its planes

	planes []Plane // the other planes
	taken  int     // how many of those are in use

	stamps int // the bit of the time that a burst keeps as the phase, or 0

	hits    []patch  // the marked cells that the last step of a wave entered
	scratch [2]Plane // for the flood of a folded layout
	tiles   tiler
}

var arenas Pool[Arena]

// Borrow returns an arena for a maze of some size, from the pool.
func Borrow(height, width int, allowed budget.Budget) *Arena {
	a := arenas.Get(height * width)
	a.Layout, a.Budget = newLayout(height, width), allowed
	a.started, a.taken, a.stamps = 0, 0, 2
	if a.Folded() {
		a.scratch = [2]Plane{a.NewPlane(), a.NewPlane()}
	} else {
		a.tiles.reset(a)
	}
	return a
}

// Release puts the arena back in the pool, with all its planes.
func (a *Arena) Release() {
	a.Budget = budget.Budget{}
	arenas.Put(a.Height*a.Width, a)
}

// NewPlane returns an empty plane.
func (a *Arena) NewPlane() Plane {
	if a.taken == len(a.planes) {
		a.planes = append(a.planes, nil)
	}
	p := Zeroed(a.planes[a.taken], a.words)
	a.planes[a.taken] = p
	a.taken++
	a.Spend(8 * a.words)
	return p
}

// Clone returns a copy of a plane.
func (a *Arena) Clone(p Plane) Plane {
	clone := a.NewPlane()
	copy(clone, p)
	return clone
}

// A Checkpoint is what an arena had handed out at one time.
type Checkpoint struct {
	taken   int
	started uint64
	spent   int64
}

// Checkpoint returns a state to rewind to.
func (a *Arena) Checkpoint() Checkpoint { return Checkpoint{a.taken, a.started, a.Spent} }

// Rewind takes back the planes, waves and memory handed out since a checkpoint.
func (a *Arena) Rewind(c Checkpoint) { a.taken, a.started, a.Spent = c.taken, c.started, c.spent }

// StartWave returns wave i with no front, free to enter the passable cells. Its
// front has the given colour at even times.
func (a *Arena) StartWave(i int, passable, marks Plane, color int) *Wave {
	v := &a.waves[i]
	if a.started>>i&1 == 0 {
		a.started |= 1 << i
		v.arena, v.unvisited, v.phase = a, a.visitedPlane(i), a.NewPlane()
	} else if a.stamps != 0 {
		clear(v.phase)
	}
	copy(v.unvisited, passable)
	v.marks, v.color, v.front = marks, color, half{}
	v.patches, v.yielded = v.patches[:0], v.yielded[:0]
	return v
}

// KeepTrails says whether the waves that follow may be retraced, which costs a little.
func (a *Arena) KeepTrails(keep bool) {
	if a.stamps = 0; keep {
		a.stamps = 2
	}
}

// Wave returns wave i as it was left.
func (a *Arena) Wave(i int) *Wave { return &a.waves[i] }

// visitedPlane returns plane i of the visited buffer, holding anything.
func (a *Arena) visitedPlane(i int) Plane {
	if len(a.visited) < Waves*a.words {
		a.visited = make([]uint64, Waves*a.words)
	}
	a.Spend(8 * a.words)
	return a.visited[i*a.words : (i+1)*a.words]
}

// Poll is Check for the loop around a wave. On a folded layout a wave takes
// microseconds, and reading the clock for each would be felt.
func (a *Arena) Poll() error {
	if a.Folded() {
		return a.CheckMemory()
	}
	return a.Check()
}
