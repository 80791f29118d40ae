package oracle

import (
	"errors"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

func dungeon(rows string) *Maze {
	rules, _ := solver.Preset("dungeon")
	return New(rules, strings.ReplaceAll(rows, "/", "\n"))
}

// The oracle is the judge of other tests, so these answers follow from the rules alone.
func TestAnswer(t *testing.T) {
	for rows, want := range map[string]solver.Result{
		"0kKK1/.###./.....": {Solved: true, Steps: 8, OpenSteps: 4},
		".K0kK1":            {Solved: true, Steps: 3, OpenSteps: 3, NeededKeys: "k", Losable: true, TrapSteps: 3},
		"$.0.$1":            {Solved: true, Steps: 7, OpenSteps: 7},
		"1<0>.":             {Solved: true, Steps: 2, OpenSteps: 2, Losable: true, TrapSteps: 1},
		"0@#@1":             {Solved: true, Steps: 2, OpenSteps: 2},
		"0s_1":              {Solved: true, Steps: 5, OpenSteps: 3},
		"0.":                {Code: solver.NoExit, OpenSteps: -1, ReachableCells: 2},
		"0a#1":              {Code: solver.WalledOff, OpenSteps: -1, ReachableCells: 2, ReachableKeys: "a"},
		"01$":               {Code: solver.BehindExit, OpenSteps: -1, ReachableCells: 1, BlockedDoors: "1", Stranded: "$"},
		"0A1":               {Code: solver.KeyMissing, OpenSteps: 2, ReachableCells: 1, BlockedDoors: "A"},
		"0Aa1":              {Code: solver.KeyUnreachable, OpenSteps: 3, ReachableCells: 1, BlockedDoors: "A", Stranded: "a"},
		"0kK.Kk1":           {Code: solver.KeysRunOut, OpenSteps: 6, ReachableCells: 4, ReachableKeys: "k", BlockedDoors: "K", Stranded: "k"},
		"0Ss1":              {Code: solver.GateShut, OpenSteps: 3, ReachableCells: 1, BlockedDoors: "S", Stranded: "s"},
		"0<1":               {Code: solver.OneWay, OpenSteps: -1, ReachableCells: 1},
	} {
		want.Cost = float64(want.Steps)
		if got := dungeon(rows).Answer(); got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", rows, got, want)
		}
	}
}

func TestCheckFindsFaults(t *testing.T) {
	const rows = ".K0kK1/###.##/.#####"
	right := solver.Result{
		Solved: true, Cost: 3, Steps: 3, Route: "RRR", KeyOrder: "k", NeededKeys: "k", OpenSteps: 3,
		Losable: true, TrapSteps: 3, TrapRoute: "RLL", TrapReason: "move 3 spends k", Forks: 1, DeadEnds: 3, SealedCells: 1,
	}
	if err := dungeon(rows).Check(right); err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func(*solver.Result){
		"a route through a wall": func(r *solver.Result) { r.Route, r.KeyOrder, r.Forks = "UUU", "", 0 },
		"a harmless trap":        func(r *solver.Result) { r.TrapRoute = "RLR" },
		"a longer trap":          func(r *solver.Result) { r.TrapRoute = "RLLL" },
		"a wrong measure":        func(r *solver.Result) { r.SealedCells = 0 },
	} {
		wrong := right
		spoil(&wrong)
		if dungeon(rows).Check(wrong) == nil {
			t.Errorf("%s passes", name)
		}
	}
	limited := dungeon(rows)
	limited.MaxStates = 3
	if err := limited.Check(right); !errors.Is(err, ErrTooLarge) {
		t.Errorf("with a limit, got %v", err)
	}
}
