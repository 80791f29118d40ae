package solver

import (
	"math"
	"math/bits"
	"slices"
)

// A graph has the start, keys, doors and exits as its landmarks, and a leg
// wherever one can be walked to from another without passing a third. Doors
// stay landmarks, so the graph is exact on mazes with loops.
type graph struct {
	landmarks []landmark // the start, then the marked cells in the order of their bits
	legs      []leg
	marks     plane                // every landmark but the start, which is floor
	plain     plane                // the cells that a leg may cross
	passable  plane                // both
	rank      []int32              // by word, the index of its first landmark
	traced    [visitedPlanes]int32 // by wave, the landmark that it last ran from

	states
	bounds
}

type landmark struct {
	at           cell
	gives, needs keySet
	wins         bool
	surveyed     bool
	legs, end    int32 // its range of graph.legs, once surveyed
}

type leg struct {
	to, steps    int32
	gives, needs keySet // as at the landmark that it leads to
	last         uint8  // the direction of its last move
}

// What a landmark and a leg cost in bytes, with room for their slices to grow.
const landmarkBytes, legBytes = 24, 48

func (w *workspace) buildGraph(p *puzzle) error {
	g := &w.graph
	g.marks = w.clonePlane(p.marks)
	g.marks.add(p.exits)
	for kind := range p.kinds {
		g.marks.add(p.doors[kind])
	}
	g.plain, g.passable = w.clonePlane(p.passableWith(0)), w.clonePlane(p.passableWith(0))
	g.plain.remove(g.marks)
	g.passable.add(g.marks)

	count := 1
	g.rank = zeroed(g.rank, w.words)
	for word, cells := range g.marks {
		g.rank[word] = int32(count)
		count += bits.OnesCount64(cells)
	}
	w.spent += int64(count) * landmarkBytes
	if err := w.overrun(); err != nil {
		return err
	}
	g.landmarks, g.legs = zeroed(g.landmarks, count), g.legs[:0]
	g.landmarks[0].at = w.start
	for at := range g.marks.cells {
		l := landmark{at: at}
		switch r := w.roleAt(at); {
		case r >= roleDoor:
			l.needs = 1 << p.renumbered[r-roleDoor]
		case r >= roleKey:
			l.gives = 1 << p.renumbered[r-roleKey]
		default:
			l.needs, l.wins = p.exitNeeds, !p.collect
		}
		g.landmarks[g.index(at)] = l
	}
	return nil
}

func (g *graph) index(at cell) int32 {
	return g.rank[at.word()] + int32(bits.OnesCount64(g.marks[at.word()]&(at.bit()-1)))
}

// surveyOnce finds the legs that leave a landmark that has not been surveyed.
func (w *workspace) surveyOnce(from int32) error {
	g := &w.graph
	l := &g.landmarks[from]
	l.surveyed, l.legs = true, int32(len(g.legs))
	w.survey(from)
	l.end = int32(len(g.legs))
	w.spent += int64(l.end-l.legs) * legBytes
	return w.poll()
}

// survey runs a wave from a landmark that ends at the others, and adds a leg
// to each. Of the exits only the nearest can matter.
func (w *workspace) survey(from int32) {
	g, s := &w.graph, &w.stepper
	source := g.landmarks[from].at
	g.traced[from%visitedPlanes] = from
	v := w.startWave(int(from%visitedPlanes), g.passable, g.marks, w.color(source))
	s.enter(v, source.patch(), 0)

	exitFound := false
	for time, alive := 0, true; alive; s.halt(v) {
		time, alive = s.advance(v, time, math.MaxInt)
		for at := range s.hitCells {
			to := g.index(at)
			l := &g.landmarks[to]
			if l.wins && exitFound {
				continue
			}
			g.legs = append(g.legs, leg{to, int32(time), l.gives, l.needs, w.lastMove(v, at, source)})
			if l.wins && l.needs == 0 {
				return // anything further is further than the goal
			}
			exitFound = exitFound || l.wins
		}
	}
}

// lastMove returns the direction in which a wave has just entered a landmark.
// The phase cannot tell later on, since the wave goes round a landmark.
func (w *workspace) lastMove(v *wave, at, source cell) uint8 {
	to := w.spot(at)
	for direction := range len(directions) - 1 {
		if from := to.before(direction); w.contains(from) {
			if c := w.cell(from.row, from.column); c == source || w.graph.plain.has(c) && !v.unvisited.has(c) {
				return uint8(direction)
			}
		}
	}
	return uint8(len(directions) - 1)
}

// traceLeg fills route with the moves of a leg.
func (w *workspace) traceLeg(from int32, l leg, route []byte) {
	g := &w.graph
	if g.traced[from%visitedPlanes] != from { // a later wave took its plane
		known := len(g.legs)
		w.survey(from)
		g.legs = g.legs[:known]
	}
	route[len(route)-1] = directionLetters[l.last]
	at := w.spot(g.landmarks[l.to].at).before(int(l.last))
	if at, time := w.retrace(&w.waves[from%visitedPlanes], g.plain, at, route[:len(route)-1]); time == 1 {
		source := w.spot(g.landmarks[from].at) // not plain, so the trail ends beside it
		route[0] = directionLetters[slices.Index(directions[:], spot{at.row - source.row, at.column - source.column})]
	}
}

// trim lets go of tables that one hard maze blew up. The pool's size classes
// cannot, since their size does not follow from the size of the maze.
func (g *graph) trim() {
	if max(cap(g.legs), cap(g.nodes), cap(g.distances)) > 1<<15 {
		*g = graph{}
	}
}
