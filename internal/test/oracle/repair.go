package oracle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/solver"
)

type edit struct {
	at      int
	to      rune
	removes bool // a part of the puzzle
}

// edits lists those that the maze allows, by place.
func (m *Maze) edits() (all []edit) {
	if m.rules.Floor == "" {
		return nil
	}
	onRim := func(at int) bool {
		return at < m.width || at >= len(m.cells)-m.width || at%m.width == 0 || at%m.width == m.width-1
	}
	framed, wanted := true, m.exitNeeds
	for at, c := range m.cells {
		framed = framed && (c.role == wall || !onRim(at))
		if c.role == door {
			wanted |= 1 << c.kind
		}
	}
	first := []rune(m.rules.Floor)[0]
	for at, c := range m.cells {
		switch {
		case c.role == door || c.role == gate || c.role == openGate || c.role == arrow:
			all = append(all, edit{at, first, true})
		case c.role == wall && (!framed || !onRim(at)):
			all = append(all, edit{at, first, false})
		case c.symbol == first && at != m.start && !c.isExit && m.isCell(at):
			for kind, symbol := range m.keys {
				if has(wanted, kind) {
					all = append(all, edit{at, symbol, false})
				}
			}
		}
	}
	return all
}

func (m *Maze) edited(edits []edit) string {
	symbols := make([]rune, len(m.cells))
	for at, c := range m.cells {
		symbols[at] = c.symbol
	}
	for _, e := range edits {
		symbols[e.at] = e.to
	}
	var rows []string
	for row := range slices.Chunk(symbols, m.width) {
		rows = append(rows, string(row))
	}
	return strings.Join(rows, "\n")
}

func (m *Maze) meets(aim solver.Aim, edits []edit) bool {
	after := New(m.rules, m.edited(edits))
	after.MaxStates = m.MaxStates
	t := after.explore(after.first(), strict, aim == solver.AimSafe)
	m.gaveUp = m.gaveUp || after.gaveUp
	return t.wins != nil && (aim == solver.AimWinnable || t.nearestLoss() < 0)
}

// CheckRepair says how a repair is wrong, or returns nil. It tries every cheaper
// set of edits, the smallest first, and returns ErrTooLarge after so many sets.
func (m *Maze) CheckRepair(aim solver.Aim, got solver.Repair, sets int) error {
	allowed, removals := m.edits(), 0
	var made []edit
	for _, e := range got.Edits {
		at := (e.Row-1)*m.width + e.Column - 1
		i := slices.IndexFunc(allowed, func(a edit) bool { return a.at == at && string(a.to) == e.To })
		if i < 0 || string(m.cells[at].symbol) != e.From || len(made) > 0 && made[len(made)-1].at >= at {
			return fmt.Errorf("the edit %+v is not allowed", e)
		}
		if made = append(made, allowed[i]); allowed[i].removes {
			removals++
		}
	}
	switch {
	case made != nil && got.Maze != m.edited(made), made == nil && got.Maze != "":
		return fmt.Errorf("the edits %+v do not give\n%s", got.Edits, got.Maze)
	case got.Found && !m.meets(aim, made) && !m.gaveUp:
		return fmt.Errorf("the edits %+v do not make it %s", got.Edits, aim)
	case !got.Proved:
		return nil
	}

	most := len(made)
	if !got.Found {
		most = len(allowed)
	}
	var cheaper func(from []edit, chosen []edit, more, removals int) []edit
	cheaper = func(from, chosen []edit, more, removals int) []edit {
		if more == 0 {
			if sets--; removals >= 0 && m.meets(aim, chosen) {
				return append(chosen, edit{})
			}
			return nil
		}
		for i, e := range from {
			left := removals
			if e.removes {
				left--
			}
			if sets < 0 || left < 0 || len(from)-i < more || len(chosen) > 0 && chosen[len(chosen)-1].at == e.at {
				continue
			}
			if found := cheaper(from[i+1:], append(chosen, e), more-1, left); found != nil {
				return found
			}
		}
		return nil
	}
	for count := 0; count <= most; count++ {
		mayRemove := count
		if got.Found && count == most {
			mayRemove = removals - 1
		}
		if found := cheaper(allowed, nil, count, mayRemove); found != nil && !m.gaveUp {
			return fmt.Errorf("got %+v, but this is cheaper:\n%s", got, m.edited(found[:count]))
		}
	}
	if sets < 0 || m.gaveUp {
		return ErrTooLarge
	}
	return nil
}
