package general

import (
	"cmp"
	"slices"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/reach"
)

// detours bounds the moves of a state that has fewer keys in hand than doors
// ahead. If it lacks n, it must go by way of n keys, so the way to the goal is
// no shorter than by the key with the nth least detour. It watches the spent
// kind with the most doors.
type detours struct {
	game  *play.Game
	areas *reach.Map
	kind  int
	keys  int      // 0 if there is no bound
	byWay []detour // by landmark, each of the keys from the least detour up
}

type detour struct {
	key   grid.Cell
	moves int32 // from the landmark to the goal
}

func newDetours(n *network, toGoal []int32, areas *reach.Map) (*detours, error) {
	game := n.walker.game
	d := &detours{game: game, areas: areas, kind: game.Spent.First()}
	if game.Spent == 0 {
		return d, nil
	}
	for kind := range game.Spent.Kinds() {
		if game.Counts[grid.Door.Tile(kind)] > game.Counts[grid.Door.Tile(d.kind)] {
			d.kind = kind
		}
	}
	keys, first := cellsOf(game, grid.Key.Tile(d.kind)), game.First()
	if len(keys) > n.mostTargets() || areas.DoorsAhead(first, d.kind) <= game.InHand(first, d.kind) {
		return d, nil
	}
	table, err := n.distances(slices.Collect(slices.Chunk(keys, 1)))
	if err != nil {
		return nil, err
	}
	d.keys, d.byWay = len(keys), make([]detour, len(table))
	n.budget.Spend(8 * len(table))
	for i, moves := range table {
		key := keys[i%len(keys)]
		d.byWay[i] = detour{key, moves + toGoal[key]}
	}
	for landmark := range n.cells {
		slices.SortFunc(d.byWay[landmark*d.keys:][:d.keys], func(a, b detour) int { return cmp.Compare(a.moves, b.moves) })
	}
	return d, nil
}

func (d *detours) doorsAhead(s play.State) int {
	if d.keys == 0 {
		return 0
	}
	return d.areas.DoorsAhead(s, d.kind)
}

func (d *detours) atLeast(s play.State, landmark int32, doors int) int32 {
	if d.keys == 0 {
		return 0
	}
	lacking := doors - d.game.InHand(s, d.kind)
	if lacking <= 0 {
		return 0
	}
	for _, by := range d.byWay[int(landmark)*d.keys:][:d.keys] {
		if !d.game.Used(s, by.key) {
			lacking--
		}
		if lacking == 0 {
			return min(by.moves, far)
		}
	}
	return far
}
