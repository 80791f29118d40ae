package plain

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// Trap returns the fewest moves after which a game that can be won no longer
// can, if there are any. The game's moves must all cost the same.
func Trap(game *play.Game, b budget.Budget) (route string, losable bool, err error) {
	// Each state has a list of the moves that lead to it, linked from the latest.
	type arrival struct{ from, earlier int32 }
	arrivals, latest := []arrival{{}}, []int32{0}

	s := search{game: game, budget: b}
	s.onMove = func(from, to int32, _ play.Successor) {
		if int(to) == len(latest) {
			latest = append(latest, 0)
		}
		if to != from {
			arrivals, latest[to] = append(arrivals, arrival{from, latest[to]}), int32(len(arrivals))
			s.budget.Spend(20)
		}
	}
	if _, err := s.run(game.First(), func(play.State) bool { return false }); err != nil {
		return "", false, err
	}

	canWin := make([]bool, len(s.ways))
	var winners []int32
	for state := range s.states.Len() {
		if game.Won(s.states.At(state)) {
			canWin[state], winners = true, append(winners, state)
		}
	}
	for i := 0; i < len(winners); i++ {
		for a := latest[winners[i]]; a != 0; a = arrivals[a].earlier {
			if from := arrivals[a].from; !canWin[from] {
				canWin[from], winners = true, append(winners, from)
			}
		}
	}
	if lost := slices.Index(canWin, false); lost >= 0 { // the states are numbered from the nearest
		return s.route(int32(lost)), true, nil
	}
	return "", false, nil
}
