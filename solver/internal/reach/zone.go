package reach

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A zone is what lies around a settled state: one that has taken everything
// that it can fetch for free and come back from. Settling changes nothing about
// whether a state can win, and leaves far fewer to tell apart.
type zone struct {
	*Map
	leaveItems bool // for a search that never wins

	ahead   nodeSet // where free moves lead
	home    nodeSet // those of ahead that also lead back; unused if the map is reversible
	choices nodeSet // the doors to open, the switches, and what to take with no way back
	won     bool    // free moves reach the goal

	pickups []node
	plan    *Plan // if set, settling adds to it
}

func (m *Map) newZone(leaveItems bool) *zone {
	return &zone{Map: m, leaveItems: leaveItems, ahead: m.newSet(), home: m.newSet(), choices: m.newSet()}
}

func (z *zone) visits() int { return z.ahead.visits + z.home.visits + z.choices.visits }

func (z *zone) isHome(n node) bool { return z.home.has(n) || z.Reversible && z.ahead.has(n) }

// settle takes what s can, and moves it to the last node of its zone.
func (z *zone) settle(s play.State) {
	here := z.nodeOf[s.At()]
	for {
		z.look(s, here)
		held, hadItems := s.Held(), s.ItemsLeft() > 0
		z.pickUp(s)
		if s.Held() == held && s.ItemsLeft() > 0 == hadItems { // so nothing more has opened
			break
		}
	}
	z.won = !z.leaveItems && z.canFinish(s)
	for _, n := range z.ahead.list {
		if n > here && z.isHome(n) && !z.endsPlay(n) {
			here = n
		}
	}
	s.Place(z.cells[here])
}

// pickUp takes what lies at home, and makes choices of the rest.
func (z *zone) pickUp(s play.State) {
	var stage []grid.Cell
	for _, n := range z.pickups {
		if !z.isHome(n) {
			z.choices.add(n)
		} else if z.game.Enter(s, z.cells[n]).Took() && z.plan != nil {
			stage = append(stage, z.cells[n])
		}
	}
	if stage != nil {
		*z.plan = append(*z.plan, stage)
	}
}

// look finds where free moves lead from a node, passing over what they would take.
func (z *zone) look(s play.State, here node) {
	z.ahead.clear()
	z.choices.clear()
	z.pickups = z.pickups[:0]
	z.ahead.add(here)
	for i := 0; i < len(z.ahead.list); i++ {
		from := z.ahead.list[i]
		if i > 0 && z.endsPlay(from) {
			continue
		}
		for _, to := range z.out.of(from) {
			if to == here || !z.ahead.has(to) {
				z.meet(s, to)
			}
		}
	}
	if !z.Reversible {
		returns := z.game.Meet(s, z.cells[here])
		z.home.flood(&z.in, here, func(_, n node) bool {
			return (returns == play.Moved || returns.Took()) && z.ahead.has(n) && !z.endsPlay(n)
		})
	}
}

func (z *zone) meet(s play.State, n node) {
	switch event := z.game.Meet(s, z.cells[n]); {
	case event == play.Moved || event == play.TookItem && z.leaveItems:
		z.ahead.add(n)
	case event.Took() && !z.ahead.has(n):
		z.ahead.add(n)
		z.pickups = append(z.pickups, n)
	case event == play.OpenedDoor || event == play.Flipped:
		z.choices.add(n)
	}
}

func (z *zone) canFinish(s play.State) bool {
	for _, n := range z.ahead.list {
		if z.game.Goal != grid.ReachExit || z.tile(n) == grid.ExitTile {
			s.Place(z.cells[n])
			return z.game.Won(s)
		}
	}
	return false
}

// isWasted reports whether a choice is a door that leads only back to the zone.
// Stepping back onto a switch is worth something.
func (z *zone) isWasted(choice node) bool {
	return z.tile(choice).Role() == grid.Door && !slices.ContainsFunc(z.out.of(choice), func(n node) bool {
		return !z.isHome(n) || z.tile(n).Role() == grid.Switch
	})
}
