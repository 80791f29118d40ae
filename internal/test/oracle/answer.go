package oracle

import (
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

const everyKind = ^uint32(0)

// Answer returns the analysed result, but for the measures, and for the routes,
// KeyOrder and Reason, which have more than one right value.
func (m *Maze) Answer() solver.Result {
	want := solver.Result{OpenSteps: m.fewest(m.first(), variant{unlocked: everyKind, keysLast: true, gatesOpen: true})}
	t := m.explore(m.first(), strict, true)
	if t.wins == nil {
		want.Code = m.cause()
		m.describeRegion(&want, t.nodes)
		return want
	}
	want.Solved, want.Steps = true, t.nodes[t.wins[0]].depth
	if loss := t.nearestLoss(); loss >= 0 {
		want.Losable, want.TrapSteps = true, loss
	}
	for kind, symbol := range m.keys {
		if has(m.inMaze|m.atStart, kind) && m.fewest(m.first(), variant{removed: 1 << kind}) < 0 {
			want.NeededKeys += string(symbol)
		}
	}
	return want
}

// cause takes the rules back one at a time, until no route is left.
func (m *Maze) cause() solver.Code {
	if m.seeksExit() && !slices.ContainsFunc(m.cells, func(c cell) bool { return c.isExit }) {
		return solver.NoExit
	}
	v := variant{unlocked: everyKind, keysLast: true, gatesOpen: true, arrowsFlat: true, exitCrossing: true}
	for _, rung := range []struct {
		code    solver.Code
		tighten func()
	}{
		{solver.WalledOff, func() {}},
		{solver.BehindExit, func() { v.exitCrossing = false }},
		{solver.KeyMissing, func() { v.unlocked = m.inMaze | m.atStart }},
		{solver.KeyUnreachable, func() { v.unlocked = 0 }},
		{solver.KeysRunOut, func() { v.keysLast = false }},
		{solver.GateShut, func() { v.gatesOpen = false }},
	} {
		rung.tighten()
		if m.fewest(m.first(), v) < 0 {
			return rung.code
		}
	}
	return solver.OneWay
}

func (m *Maze) describeRegion(want *solver.Result, states []node) {
	if m.cells[m.start].role == wall {
		return
	}
	var touched uint32
	stood := map[int]bool{}
	for _, s := range states {
		touched |= s.touched
		stood[s.at] = true
	}
	want.ReachableCells, want.BlockedDoors = len(stood), m.blockedDoors(states)
	for kind, symbol := range m.keys {
		if has(touched, kind) {
			want.ReachableKeys += string(symbol)
		}
	}
}

func (m *Maze) blockedDoors(states []node) string {
	entered := map[int]bool{} // of each cell that some play faces
	for _, s := range states {
		for move := range moves {
			if to := m.facing(s.at, move, strict); to >= 0 {
				entered[to] = entered[to] || m.admits(s.state, &m.cells[to], strict)
			}
		}
	}
	blocked := map[rune]bool{}
	for at, ever := range entered {
		if c := m.cells[at]; !ever && (!c.isExit || m.rules.ExitAt == "") {
			blocked[c.symbol] = true
		}
	}
	var list strings.Builder
	for _, symbol := range m.rules.Doors + m.rules.Gates + m.rules.OpenGates + m.rules.Exit {
		if blocked[symbol] {
			list.WriteRune(symbol)
		}
	}
	return list.String()
}
