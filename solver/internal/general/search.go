package general

import (
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// A search is A* over whole states, from landmark to landmark.
type search struct {
	frontier
	network  *network
	bypasses bypasses
	bound    *bound
	hints    []hint  // by state
	rivals   *rivals // nil until the search has proved to be long
}

func searchRoute(game *play.Game, areas *reach.Map, p patience, b *budget.Budget) (route string, found bool, err error) {
	n, err := newNetwork(game, b, changers(game), p.surveys)
	if err != nil {
		return "", false, err
	}
	defer n.walker.release()
	n.viaPickups = true
	s := search{frontier: frontier{game: game, budget: b}, network: n, bypasses: bypasses{network: n, sooner: make([]int32, len(n.cells))}}
	s.bound, err = newBound(s.network, areas)
	s.begin()
	s.hints = []hint{{stalePrices: true, staleDoors: true}}

	for taken := 0; err == nil; taken++ {
		var state int32
		state, err = s.next()
		switch {
		case err != nil || state == noParent:
			return "", false, err
		case game.Won(s.states.At(state)):
			return s.route(n, state), true, nil
		}
		err = s.take(state)
		if err == nil && taken == p.rivalsAfter && canHaveRivals(s.network) {
			s.rivals, err = newRivals(s.network, &s.states, s.bound.toGoal)
		}
	}
	return "", false, err
}

// take goes on from a state that has left the queue, unless a closer look shows
// that its turn has not come.
func (s *search) take(state int32) error {
	here, steps := s.states.At(state), s.ways[state].steps
	allowed := s.cost - steps
	remaining := s.bound.tighten(here, &s.hints[state], allowed)
	if remaining <= allowed && s.rivals != nil {
		remaining = s.bound.round(here, s.rivals.atLeast(ticket{state, steps}, allowed))
	}
	if remaining > allowed {
		s.enqueue(state, remaining)
		return nil
	}
	legs, err := s.network.from(here.At())
	if err != nil {
		return err
	}
	if parent := s.ways[state].parent; parent != noParent {
		legs = s.bypasses.filter(legs, s.states.At(parent), here, steps-s.ways[parent].steps)
	}
	return s.goOn(state, legs, func(child int32, by play.Event) {
		if int(child) == len(s.hints) {
			s.hints = append(s.hints, s.hints[state].after(by))
		}
		s.enqueue(child, s.bound.atLeast(s.states.At(child), s.hints[child]))
	})
}
