package general

import (
	"math/bits"
	"slices"

	"github.com/mazeq/mazeq/internal/grid"
	"github.com/mazeq/mazeq/internal/play"
)

// rivals puts off a state that another has outdone, but for things far behind.
//
// Each key beside a long route can be fetched or left, and no bound tells those
// 2^n states apart. But take two on the same cell, where the first has come no
// further and has as many keys. The second is better off only by the keys that
// it has left lying and the doors that it has opened, and each key more that the
// first has makes up for one of those. So the second matters only for routes that
// go back to enough of them, and those are as long as the detour.
type rivals struct {
	kin
	network    *network
	kind       int
	keys, near play.Mask
	detours    detourTable // to the keys and the doors
}

// canHaveRivals reports whether a game has spent keys, and few enough for a table.
func canHaveRivals(n *network) bool {
	game := n.walker.game
	return game.Spent != 0 && game.Count(grid.Key)+game.Count(grid.Door) <= n.mostTargets()
}

func newRivals(n *network, toGoal []int32) (*rivals, error) {
	game := n.walker.game
	kind := commonestSpent(game)
	keys := cellsOf(game, grid.Key.Tile(kind))
	cells := slices.Concat(keys, cellsOf(game, grid.Door.Tile(kind)))
	detours, err := newDetourTable(n, toGoal, cells)
	return &rivals{
		kin: kin{game: game, budget: n.budget, mask: game.NewMask(cells...)}, network: n,
		kind: kind, keys: game.NewMask(keys...), near: game.NewMask(), detours: detours,
	}, err
}

// atLeast returns more than some moves if a state is outdone on every route of
// up to that many. Otherwise the state becomes a rival of those to come.
func (r *rivals) atLeast(s play.State, steps, moves int32) int32 {
	landmark := r.network.numbers[s.At()]
	if landmark == 0 {
		return 0
	}
	clear(r.near)
	for _, by := range r.detours.from(landmark) {
		if by.moves > moves {
			break
		}
		r.game.Include(r.near, by.cell)
	}
	group, own := r.of(s), mark{steps, int32(r.game.InHand(s, r.kind))}
	for i := len(group.marks) - 1; i >= 0; i-- {
		spare := group.marks[i].keys - own.keys
		if spare|(steps-group.marks[i].steps) < 0 {
			continue
		}
		if rival := group.state(i, len(s)); r.advantages(s, rival) <= int(spare) {
			return r.wayBack(s, rival, int(spare), landmark)
		}
	}
	r.join(group, s, own)
	return 0
}

// advantages counts the near keys that only s has left, and the near doors that only s has opened.
func (r *rivals) advantages(s, rival play.State) (n int) {
	for i := r.game.FirstMaskWord(); i < len(s); i++ {
		n += bits.OnesCount32((s[i] ^ rival[i]) & (s[i] ^ r.keys[i]) & r.near[i])
	}
	return n
}

// wayBack returns the moves to the goal by way of more advantages than spare keys make up for.
func (r *rivals) wayBack(s, rival play.State, spare int, landmark int32) int32 {
	for _, by := range r.detours.from(landmark) {
		used, isDoor := r.game.Used(s, by.cell), r.game.Tiles[by.cell].Role() == grid.Door
		if used == isDoor && used != r.game.Used(rival, by.cell) {
			spare--
		}
		if spare < 0 {
			return by.moves
		}
	}
	return far
}
