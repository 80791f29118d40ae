package general

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// A bound says how many moves a state needs at least. It is the greatest of
// three, each of which takes every door and gate to be open: the way to an exit,
// a tour of what must be fetched (tour.go), and the detours for the keys that
// the doors ahead will use up (detours.go).
type bound struct {
	network *network
	toGoal  []int32 // by cell
	tour    *tour
	keys    *shortfall

	// evenSlack says that a route is longer than toGoal by an even number, as
	// each move changes the colour of a chessboard and all exits have one.
	evenSlack bool
}

// A hint is what a state inherits from the one before it, to save work.
type hint struct {
	prices int32 // which of the tour's lists of prices suits it
	doors  int32 // it must still open this many, or more

	stalePrices, staleDoors bool // something has happened since they were worked out
}

func (h hint) after(event play.Event) hint {
	if event == play.OpenedDoor {
		h.doors, h.staleDoors = h.doors-1, true
	}
	h.stalePrices = h.stalePrices || event.Took()
	return h
}

func newBound(n *network, areas *reach.Map) (b *bound, err error) {
	game := n.walker.game
	if err := n.budget.Reserve(4 * len(game.Tiles)); err != nil { // for toGoal
		return nil, err
	}
	b = &bound{network: n, toGoal: n.walker.distancesToGoal(), evenSlack: game.Goal == grid.ReachExit && game.Traits.Has(play.NoJumps)}
	colors := map[int]bool{}
	for _, exit := range exits(game) {
		p := game.Place(exit)
		colors[(p.Row+p.Column)%2] = true
	}
	b.evenSlack = b.evenSlack && len(colors) == 1
	if b.tour, err = newTour(n, b.toGoal, errands(game, areas)); err != nil {
		return nil, err
	}
	b.keys, err = newShortfall(n, b.toGoal, areas)
	return b, err
}

// atLeast is the quick bound, for a state that joins the queue.
func (b *bound) atLeast(s play.State, h hint) int32 {
	moves := b.toGoal[s.At()]
	if landmark := b.network.numbers[s.At()]; landmark != 0 {
		moves = max(moves, b.tour.atLeast(s, landmark, h.prices), b.keys.atLeast(s, landmark, h.doors))
	}
	return b.round(s, moves)
}

// tighten works harder on a state that leaves the queue, to show that it needs
// more than some moves. Most states never get that far.
func (b *bound) tighten(s play.State, h *hint, moves int32) int32 {
	landmark, needed := b.network.numbers[s.At()], int32(0)
	if landmark != 0 && h.staleDoors {
		h.doors, h.staleDoors = b.keys.doorsAhead(s), false
		needed = b.keys.atLeast(s, landmark, h.doors)
	}
	if landmark != 0 && h.stalePrices && needed <= moves {
		needed, h.prices = b.tour.reprice(s, landmark, h.prices, moves)
		h.stalePrices = needed > moves
	}
	return b.round(s, needed)
}

func (b *bound) round(s play.State, moves int32) int32 {
	if b.evenSlack {
		moves += (moves ^ b.toGoal[s.At()]) & 1
	}
	return moves
}
