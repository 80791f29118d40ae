package general

import "github.com/mazeq/mazeq/internal/play"

// kin groups the states that a search has gone on from, by all but which cells
// of a mask they have used. One of a group may make another needless.
type kin struct {
	game     *play.Game
	frontier *frontier
	mask     play.Mask
	shared   play.Set  // what each group has in common
	groups   [][]int32 // by that
	buffer   play.State
}

// of returns the group that a state belongs to, and may join.
func (k *kin) of(s play.State) *[]int32 {
	k.buffer = k.game.Without(k.buffer, s, k.mask)
	number, isNew := k.shared.Add(k.buffer)
	if isNew {
		k.groups = append(k.groups, nil)
		k.frontier.budget.Spend(k.buffer.Bytes() + perState)
	}
	return &k.groups[number]
}
