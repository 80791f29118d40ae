package solver

import (
	"math"
	"math/bits"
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
	rank      []int32              // by tile, the index of its first landmark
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
	to, steps int32
	last      cell // the cell before the landmark that it leads to
}

// What a landmark and a leg cost in bytes, with room for their slices to grow.
const landmarkBytes, legBytes = 24, 32

func (w *workspace) buildGraph(p *puzzle) error {
	g := &w.graph
	g.marks = w.clonePlane(p.marks)
	g.marks.add(p.exits)
	for kind := range p.kinds {
		g.marks.add(p.doors[kind])
	}
	g.plain, g.passable = w.clonePlane(p.free), w.clonePlane(p.free)
	g.plain.remove(g.marks)
	g.passable.add(g.marks)
	w.stepper.marks = g.marks

	count := 1
	g.rank = zeroed(g.rank, w.words)
	for tile, cells := range g.marks {
		g.rank[tile] = int32(count)
		count += bits.OnesCount64(cells)
	}
	w.spent += int64(count) * landmarkBytes
	if err := w.overrun(); err != nil {
		return err
	}
	g.landmarks, g.legs = zeroed(g.landmarks, count), g.legs[:0]
	g.landmarks[0].at = w.start
	for kind := range p.kinds {
		for at := range p.keys[kind].cells {
			g.landmarks[g.index(at)] = landmark{at: at, gives: 1 << kind}
		}
		for at := range p.doors[kind].cells {
			g.landmarks[g.index(at)] = landmark{at: at, needs: 1 << kind}
		}
	}
	for at := range p.exits.cells {
		g.landmarks[g.index(at)] = landmark{at: at, needs: p.exitNeeds, wins: !p.collect}
	}
	return nil
}

func (g *graph) index(at cell) int32 {
	return g.rank[at.tile()] + int32(bits.OnesCount64(g.marks[at.tile()]&(at.bit()-1)))
}

// legsFrom returns the legs that leave a landmark, finding them on first use.
func (w *workspace) legsFrom(from int32) (first, end int32) {
	g := &w.graph
	l := &g.landmarks[from]
	if !l.surveyed {
		l.surveyed, l.legs = true, int32(len(g.legs))
		w.survey(from)
		l.end = int32(len(g.legs))
		w.spent += int64(l.end-l.legs) * legBytes
	}
	return l.legs, l.end
}

// survey runs a wave from a landmark that ends at the others, and adds a leg
// to each. Of the exits only the nearest can matter.
func (w *workspace) survey(from int32) {
	g, s := &w.graph, &w.stepper
	source := g.landmarks[from].at
	g.traced[from%visitedPlanes] = from
	v := w.startWave(int(from%visitedPlanes), g.passable)
	v.enter(patch{source.tile(), source.bit()}, 0)

	exitFound := false
	for time, alive := 0, true; alive; v.halt(g.marks, s.hits) {
		time, alive = s.advance(v, time, math.MaxInt)
		for _, hit := range s.hits {
			for ; hit.cells != 0; hit.cells &= hit.cells - 1 {
				to := g.index(hit.first())
				l := &g.landmarks[to]
				if l.wins && exitFound {
					continue
				}
				g.legs = append(g.legs, leg{to, int32(time), w.cameFrom(v, l.at, source)})
				if l.wins && l.needs == 0 {
					return // anything further is further than the goal
				}
				exitFound = exitFound || l.wins
			}
		}
	}
}

// cameFrom returns the neighbour from which a wave has just entered a landmark.
// The phase cannot tell later on, since the wave goes round a landmark.
func (w *workspace) cameFrom(v *wave, at, source cell) cell {
	tile, bit := at.tile(), at.bit()
	for _, p := range [...]patch{
		{tile, within(bit)},
		{tile - 1, upward(bit)},
		{tile + 1, downward(bit)},
		{tile - w.across, leftward(bit)},
		{tile + w.across, rightward(bit)},
	} {
		if p.cells &= w.graph.plain[p.tile] &^ v.unvisited[p.tile]; p.cells != 0 {
			return p.first()
		}
	}
	return source
}

// traceLeg fills route with the moves of a leg.
func (w *workspace) traceLeg(from int32, l leg, route []byte) {
	g := &w.graph
	if g.traced[from%visitedPlanes] != from { // a later wave took its plane
		known := len(g.legs)
		w.survey(from)
		g.legs = g.legs[:known]
	}
	route[len(route)-1] = w.move(l.last, g.landmarks[l.to].at)
	if at, time := w.retrace(&w.waves[from%visitedPlanes], g.plain, l.last, route[:len(route)-1]); time == 1 {
		route[0] = w.move(g.landmarks[from].at, at)
	}
}

// trim lets go of tables that one hard maze blew up. The pool's size classes
// cannot, since their size does not follow from the size of the maze.
func (g *graph) trim() {
	if max(cap(g.legs), cap(g.nodes), cap(g.distances)) > 1<<15 {
		*g = graph{}
	}
}
