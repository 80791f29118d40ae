package general

import (
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/buckets"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// A frontier has the states that a search has found, the shortest way known to
// each, and the queue of those to go on from.
type frontier struct {
	game    *play.Game
	budget  *budget.Budget
	states  play.Set
	ways    []arrival // by state
	queue   buckets.Queue[ticket]
	cost    int32 // of the state that last left the queue
	popped  int
	scratch play.State
}

type arrival struct{ steps, parent int32 }

// A ticket is a state's place in the queue. It lapses when a shorter way is found.
type ticket struct{ state, steps int32 }

// perState covers an arrival, a ticket and what a search adds, as their slices grow.
const perState = 56

const noParent = -1

// begin queues the first state, which gets the number 0.
func (f *frontier) begin() {
	f.scratch = f.game.First()
	first, _ := f.improve(f.scratch, arrival{parent: noParent})
	f.enqueue(first, 0)
}

// goOn walks some legs from a state, and reports each state to which that is a better way.
func (f *frontier) goOn(state int32, legs []leg, report func(child int32, by play.Event)) error {
	here, steps := f.states.At(state), f.ways[state].steps
	f.budget.Toil(4 * len(legs))
	for _, l := range legs {
		copy(f.scratch, here)
		event := f.game.Enter(f.scratch, l.entered)
		if !event.Allowed() {
			continue
		}
		if child, improved := f.improve(f.scratch, arrival{steps + l.steps, state}); improved {
			report(child, event)
		}
		if err := f.budget.CheckMemory(); err != nil { // among thousands of doors, the legs of one state can fill it
			return err
		}
	}
	return nil
}

// improve records a way to a state, unless one as short is known.
func (f *frontier) improve(s play.State, by arrival) (state int32, improved bool) {
	state, isNew := f.states.Add(s)
	switch {
	case isNew:
		f.ways = append(f.ways, by)
		f.budget.Spend(s.Bytes() + perState)
	case by.steps < f.ways[state].steps:
		f.ways[state] = by
		f.budget.Spend(16)
	default:
		return state, false
	}
	return state, true
}

// enqueue takes a lower bound on the moves that remain. A state can cost no less
// than the one that it came from.
func (f *frontier) enqueue(state, remaining int32) {
	if steps := f.ways[state].steps; remaining < far {
		f.queue.Push(int64(max(steps+remaining, f.cost)), ticket{state, steps})
	}
}

// next returns the state to go on from, or noParent if there is none.
func (f *frontier) next() (state int32, err error) {
	for !f.queue.IsEmpty() {
		cost, t := f.queue.Pop()
		if t.steps != f.ways[t.state].steps {
			continue
		}
		f.cost, f.popped = int32(cost), f.popped+1
		if f.popped%16 == 0 {
			return t.state, f.budget.Check()
		}
		return t.state, f.budget.CheckMemory()
	}
	return noParent, nil
}

// route returns the moves to a state that has just left the queue.
func (f *frontier) route(n *network, state int32) string {
	route := make([]byte, f.ways[state].steps)
	for way := f.ways[state]; way.parent != noParent; state, way = way.parent, f.ways[way.parent] {
		n.trace(f.states.At(way.parent).At(), f.states.At(state).At(), route[f.ways[way.parent].steps:way.steps])
	}
	return string(route)
}
