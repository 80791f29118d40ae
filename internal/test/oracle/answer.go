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
	want.Stranded = m.stranded(t)
	if t.wins == nil {
		want.Code = m.cause()
		m.describeRegion(&want, t.nodes)
		return want
	}
	best := tally{straight: t.nodes[t.wins[0]].depth, moves: t.nodes[t.wins[0]].depth}
	if m.rules.Costs+m.rules.DiagonalCost != "" {
		best = m.cheapestIn(t)
	}
	want.Solved, want.Cost, want.Steps = true, best.cost(), best.moves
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
	v := variant{unlocked: everyKind, keysLast: true, gatesOpen: true, arrowsFlat: true, exitCrossing: true, noBoxes: true, noIce: true}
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
		{solver.OneWay, func() { v.arrowsFlat = false }},
		{solver.BoxStuck, func() { v.noBoxes = false }},
	} {
		rung.tighten()
		if m.fewest(m.first(), v) < 0 {
			return rung.code
		}
	}
	return solver.CannotStop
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
	m.admitted = map[int]bool{}
	defer func() { m.admitted = nil }()
	for _, s := range states {
		for move := range moves {
			m.step(s.state, move, strict)
		}
	}
	blocked := map[rune]bool{}
	for at, ever := range m.admitted {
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
