package general

import (
	"cmp"
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// A detourTable has, for each landmark, some cells from the least detour up.
type detourTable struct {
	cells   int
	entries []detour
}

type detour struct {
	target int32 // which of the cells
	moves  int32 // from the landmark to the goal by way of it, with everything open
}

func newDetourTable(n *network, toGoal []int32, cells []grid.Cell) (detourTable, error) {
	distances, err := n.distances(slices.Collect(slices.Chunk(cells, 1)))
	if err != nil {
		return detourTable{}, err
	}
	t := detourTable{len(cells), make([]detour, len(distances))}
	n.budget.Spend(8 * len(distances))
	for i, moves := range distances {
		target := i % len(cells)
		t.entries[i] = detour{int32(target), min(moves+toGoal[cells[target]], far)}
	}
	for landmark := range int32(len(n.cells)) {
		slices.SortFunc(t.from(landmark), func(a, b detour) int { return cmp.Compare(a.moves, b.moves) })
	}
	return t, nil
}

func (t detourTable) from(landmark int32) []detour {
	return t.entries[int(landmark)*t.cells:][:t.cells]
}

// commonestSpent returns the spent kind with the most doors.
func commonestSpent(game *play.Game) int {
	return slices.MaxFunc(slices.Collect(game.Spent.Kinds()), func(a, b int) int {
		return cmp.Compare(game.Counts[grid.Door.Tile(a)], game.Counts[grid.Door.Tile(b)])
	})
}

// A shortfall bounds the moves of a state that has fewer keys in hand than doors
// ahead. If it lacks n, it must go by way of n keys, so the way to the goal is
// no shorter than by the key with the nth least detour.
type shortfall struct {
	game    *play.Game
	areas   *reach.Map
	kind    int
	keys    []grid.Cell
	detours detourTable // to those; empty if there is no bound
}

func newShortfall(n *network, toGoal []int32, areas *reach.Map) (s *shortfall, err error) {
	game := n.walker.game
	s = &shortfall{game: game, areas: areas}
	if game.Spent == 0 {
		return s, nil
	}
	s.kind = commonestSpent(game)
	s.keys = cellsOf(game, grid.Key.Tile(s.kind))
	if first := game.First(); len(s.keys) <= n.mostTargets() && areas.DoorsAhead(first, s.kind) > game.InHand(first, s.kind) {
		s.detours, err = newDetourTable(n, toGoal, s.keys)
	}
	return s, err
}

func (s *shortfall) doorsAhead(state play.State) int32 {
	if s.detours.cells == 0 {
		return 0
	}
	return int32(s.areas.DoorsAhead(state, s.kind))
}

func (s *shortfall) atLeast(state play.State, landmark, doors int32) int32 {
	if doors <= 0 {
		return 0
	}
	lacking := int(doors) - s.game.InHand(state, s.kind)
	if lacking <= 0 {
		return 0
	}
	for _, by := range s.detours.from(landmark) {
		if !s.game.Used(state, s.keys[by.target]) {
			lacking--
		}
		if lacking == 0 {
			return by.moves
		}
	}
	return far
}
