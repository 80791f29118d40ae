package general

import (
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// kin groups states by all but which cells of a mask they have used. One of a
// group may make another needless.
type kin[Group any] struct {
	game   *play.Game
	budget *budget.Budget
	mask   play.Mask
	shared play.Set // what each group has in common
	groups []Group  // by that
	buffer play.State
}

// of returns the group that a state belongs to, good until the next call.
func (k *kin[Group]) of(s play.State) *Group {
	k.buffer = k.game.Without(k.buffer, s, k.mask)
	number, isNew := k.shared.Add(k.buffer)
	if isNew {
		var empty Group
		k.groups = append(k.groups, empty)
		k.budget.Spend(s.Bytes() + perState)
	}
	return &k.groups[number]
}
