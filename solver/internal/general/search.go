package general

import (
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// searchRoute is A* over whole states, from landmark to landmark.
func searchRoute(game *play.Game, areas *reach.Map, b *budget.Budget) (route []byte, found bool, err error) {
	w := borrowWalker(game, b)
	defer w.release()
	f := frontier{network: newNetwork(w, b, changers(game), true), budget: b}
	bound, err := newBound(f.network, areas)
	if err != nil {
		return nil, false, err
	}
	next := game.First()
	first, _ := f.improve(next, arrival{parent: noParent})
	hints := []hint{{stalePrices: true, staleDoors: true}}
	f.enqueue(first, bound.atLeast(next, hints[first]))

	var others *rivals
	for expanded := 0; ; {
		state, err := f.next()
		if err != nil || state == noParent {
			return nil, false, err
		}
		here, steps := f.states.At(state), f.ways[state].steps
		if game.Won(here) {
			return f.route(state), true, nil
		}
		if expanded == rivalsAfter && others == nil {
			if others, err = newRivals(f.network, bound.toGoal); err != nil {
				return nil, false, err
			}
		}
		remaining := bound.tighten(here, &hints[state], f.cost-steps)
		if steps+remaining <= f.cost && others != nil {
			remaining = bound.round(here, others.atLeast(here, steps, f.cost-steps))
		}
		if steps+remaining > f.cost {
			f.enqueue(state, remaining)
			continue
		}
		expanded++
		legs, err := f.network.from(here.At())
		if err != nil {
			return nil, false, err
		}
		for _, l := range legs {
			copy(next, here)
			event := game.Enter(next, l.entered)
			if !event.Allowed() {
				continue
			}
			child, improved := f.improve(next, arrival{steps + l.steps, state})
			if int(child) == len(hints) {
				hints = append(hints, hints[state].after(event))
			}
			if improved {
				f.enqueue(child, bound.atLeast(next, hints[child]))
			}
		}
	}
}
