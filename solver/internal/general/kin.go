package general

import (
	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// kin groups the states that a search has gone on from, by all but which cells
// of a mask they have used. One of a group may make another needless.
type kin struct {
	game   *play.Game
	budget *budget.Budget
	mask   play.Mask
	shared play.Set // what each group has in common
	groups []group  // by that
	buffer play.State
}

// A group has copies of its states side by side, since it is read far more
// often than it grows.
type group struct {
	marks  []mark
	states play.State
}

// A mark has what rules out most of a group at a glance.
type mark struct{ steps, keys int32 }

func (g *group) state(i, words int) play.State { return g.states[i*words:][:words] }

// of returns the group that a state belongs to, good until the next call.
func (k *kin) of(s play.State) *group {
	k.buffer = k.game.Without(k.buffer, s, k.mask)
	number, isNew := k.shared.Add(k.buffer)
	if isNew {
		k.groups = append(k.groups, group{})
		k.budget.Spend(s.Bytes() + 2*perState)
	}
	return &k.groups[number]
}

func (k *kin) join(g *group, s play.State, m mark) {
	g.marks, g.states = append(g.marks, m), append(g.states, s...)
	k.budget.Spend(s.Bytes())
}
