package kept

import (
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/wave"
)

// A graph has the start, keys, doors and exits as its landmarks, and a leg
// wherever one can be walked to from another without passing a third. Doors
// stay landmarks, so the graph is exact on mazes with loops.
type graph struct {
	board     *board.Board
	asked     Asked
	landmarks []landmark // the start, then the marked cells in the order of their bits
	legs      []leg
	census                      // every landmark but the start, which is floor
	plain     wave.Plane        // the cells that a leg may cross
	passable  wave.Plane        // both
	traced    [wave.Waves]int32 // by wave, the landmark that it last ran from
}

type landmark struct {
	at           wave.Cell
	gives, needs grid.KeySet
	wins         bool
	surveyed     bool
	legs, end    int32 // its range of graph.legs, once surveyed
}

type leg struct {
	to, steps    int32
	gives, needs grid.KeySet // as at the landmark that it leads to
	last         uint8       // the direction of its last move
}

// What a landmark and a leg cost in bytes, with room for their slices to grow.
const landmarkBytes, legBytes = 24, 48

func (g *graph) build(p *puzzle) error {
	b := p.board
	g.board, g.asked = b, p.asked
	g.cells = b.Clone(p.marks)
	g.cells.Add(p.exits)
	for kind := range p.kinds {
		g.cells.Add(p.doors[kind])
	}
	g.plain, g.passable = b.Clone(p.passableWith(0)), b.Clone(p.passableWith(0))
	g.plain.Remove(g.cells)
	g.passable.Add(g.cells)

	g.take(g.cells)
	b.Spend(g.end * landmarkBytes)
	if err := b.Check(); err != nil {
		return err
	}
	g.landmarks, g.legs = wave.Zeroed(g.landmarks, g.end), g.legs[:0]
	g.landmarks[0].at = b.Start
	for at := range g.cells.Cells {
		l := landmark{at: at, gives: p.keyAt(at)}
		if tile := b.TileAt(at); tile.Role() == grid.Door {
			l.needs = 1 << p.renumbered[tile.Kind()]
		} else if l.gives == 0 { // an exit
			l.needs, l.wins = p.exitNeeds, !p.collect
		}
		g.landmarks[g.index(at)] = l
	}
	return nil
}

// surveyOnce finds the legs that leave a landmark that has not been surveyed.
func (g *graph) surveyOnce(from int32) error {
	l := &g.landmarks[from]
	l.surveyed, l.legs = true, int32(len(g.legs))
	g.survey(from)
	l.end = int32(len(g.legs))
	g.board.Spend(int(l.end-l.legs) * legBytes)
	return g.board.Poll()
}

// survey runs a wave from a landmark that ends at the others, and adds a leg
// to each. Of the exits only the nearest can matter.
func (g *graph) survey(from int32) {
	b := g.board
	source := g.landmarks[from].at
	g.traced[from%wave.SpareWave] = from
	v := b.StartWave(int(from%wave.SpareWave), g.passable, g.cells, b.Color(source))
	v.Enter(source, 0)

	exitFound := false
	for time, alive := 0, true; alive; v.Halt() {
		time, alive = v.Advance(time, math.MaxInt)
		v.SortHits()
		for at := range v.Hits {
			to := g.index(at)
			l := &g.landmarks[to]
			if l.wins && exitFound {
				continue
			}
			found := leg{to: to, steps: int32(time), gives: l.gives, needs: l.needs}
			if g.asked == ItsMoves {
				found.last = g.lastMove(v, at, source)
			}
			g.legs = append(g.legs, found)
			if l.wins && l.needs == 0 {
				return // anything further is further than the goal
			}
			exitFound = exitFound || l.wins
		}
	}
}

// lastMove returns the direction in which a wave has just entered a landmark.
// The phase cannot tell later on, since the wave goes round a landmark.
func (g *graph) lastMove(v *wave.Wave, at, source wave.Cell) uint8 {
	b := g.board
	to := b.Spot(at)
	for direction := range len(wave.Directions) - 1 {
		if from := to.Before(direction); b.Contains(from) {
			if c := b.Cell(from); c == source || g.plain.Has(c) && !v.CanEnter(c) {
				return uint8(direction)
			}
		}
	}
	return uint8(len(wave.Directions) - 1)
}

// traceLeg fills route with the moves of a leg.
func (g *graph) traceLeg(from int32, l leg, route []byte) {
	if g.traced[from%wave.SpareWave] != from { // a later wave took its plane
		known := len(g.legs)
		g.survey(from)
		g.legs = g.legs[:known]
	}
	g.retraceWave(g.board.Wave(int(from%wave.SpareWave)), from, l.to, l.last, route)
}

// retraceWave fills route with the moves of a wave from one landmark to another, given the last.
func (g *graph) retraceWave(v *wave.Wave, from, to int32, last uint8, route []byte) {
	route[len(route)-1] = wave.Letters[last]
	b := g.board
	at := b.Spot(g.landmarks[to].at).Before(int(last))
	at, time := v.Retrace(g.plain, at, route[:len(route)-1])
	if time == 1 {
		source := b.Spot(g.landmarks[from].at) // not plain, so the trail ends beside it
		route[0] = wave.Letters[slices.Index(wave.Directions[:], wave.Spot{Row: at.Row - source.Row, Column: at.Column - source.Column})]
	}
}
