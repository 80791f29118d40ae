package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

func solverOf(t *testing.T, preset string, adjust ...func(*solver.Rules)) *solver.Solver {
	t.Helper()
	rules, err := solver.Preset(preset)
	for _, change := range adjust {
		change(&rules)
	}
	s, newErr := solver.New(rules)
	if err := errors.Join(err, newErr); err != nil {
		t.Fatal(err)
	}
	return s
}

func unfold(level string) string { return strings.ReplaceAll(level, "/", "\n") }

func TestRepairsThatADesignerWouldChoose(t *testing.T) {
	s := solverOf(t, "dungeon", func(r *solver.Rules) { r.Wall += "█" })
	for _, c := range []struct {
		why, level string
		aim        solver.Aim
		want       string
	}{
		{"a key keeps the door", "0.A1", solver.AimWinnable, "0aA1"},
		{"a hole counts once", "$#0#1", solver.AimWinnable, "$.0.1"},
		{"a key must be walked to", "....0.A1", solver.AimWinnable, "a...0.A1"},
		{"a lost key comes before a hole", "0.A1/..#.", solver.AimWinnable, "0.A1/.a#."},
		{"the hole leaves the way long", "0#1/.#./.#./.#.", solver.AimWinnable, "0#1/.#./.#./..."},
		{"so do two", "0#.#1/.#.#./.#.#.", solver.AimWinnable, "0..#1/.#.#./.#..."},
		{"the way to a key comes before one round its door", "a#...0A1/#####.#.", solver.AimWinnable, "a....0A1/#####.#."},
		{"one more key", ".K0kK1", solver.AimSafe, "kK0kK1"},
		{"symbols of any length", "█0█1\n", solver.AimWinnable, "█0.1\n"},
	} {
		got, err := s.Repair(t.Context(), unfold(c.level), c.aim, solver.Options{})
		if err != nil || !got.Proved || got.Maze != unfold(c.want) {
			t.Errorf("%s: got %+v, %v", c.why, got, err)
		}
	}
}

func TestTheGreatestEffortIsNotNone(t *testing.T) {
	got, err := solverOf(t, "classic").Repair(t.Context(), "0#1", solver.AimWinnable, solver.Options{RepairEffort: math.MaxInt})
	if err != nil || got.Maze != "0.1" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLevelsThatNoEditMends(t *testing.T) {
	for _, c := range []struct {
		s     *solver.Solver
		level string
	}{
		{solverOf(t, "classic"), "0.#."},
		{solverOf(t, "dungeon"), "#####/#01$#/#####"},
		{solverOf(t, "classic", func(r *solver.Rules) { r.Floor = "" }), "0#1"},
		{solverOf(t, "sokoban"), "@$ ../#####"},
		{solverOf(t, "sokoban"), "$" + strings.Repeat(" # # # #/ ", 8) + "@# # # ."},
	} {
		for _, aim := range []solver.Aim{solver.AimWinnable, solver.AimSafe} {
			if got, err := c.s.Repair(t.Context(), unfold(c.level), aim, solver.Options{}); err != nil || got.Found || !got.Proved {
				t.Errorf("%s, %s: got %+v, %v", c.level, aim, got, err)
			}
		}
	}
}

func TestALimitLeavesTheBestRepairSoFar(t *testing.T) {
	s := solverOf(t, "dungeon")
	level, hardest := "", 0
	for i := range 40 { // the first that takes several edits
		if got, _ := s.Repair(t.Context(), gen.FindLevelFamily("dungeon").Level(12, 1, i), solver.AimSafe, solver.Options{}); len(got.Edits) > 1 {
			level, hardest = gen.FindLevelFamily("dungeon").Level(12, 1, i), len(got.Edits)
			break
		}
	}
	unproved := 0
	for looks := 1; looks < 1000; looks *= 2 {
		got, err := s.Repair(&countdown{t.Context(), looks}, level, solver.AimSafe, solver.Options{})
		if err != nil || got.Proved && len(got.Edits) != hardest {
			t.Fatalf("after %d looks at the clock: got %+v, %v", looks, got, err)
		}
		if got.Found && !got.Proved {
			unproved++
			if r, err := s.Solve(t.Context(), got.Maze, solver.Options{Analyze: true}); err != nil || !r.Solved || r.Losable {
				t.Errorf("%s\nis not safe: %+v, %v", got.Maze, r, err)
			}
		}
	}
	if unproved == 0 {
		t.Error("no deadline left a repair without its proof")
	}

	if got, err := s.Repair(t.Context(), level, solver.AimSafe, solver.Options{MemoryLimit: 1}); err != nil || got.Found || got.Proved {
		t.Errorf("with no memory: got %+v, %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Repair(ctx, level, solver.AimSafe, solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled repair gives %v", err)
	}
}

func TestRepairRefuses(t *testing.T) {
	s := solverOf(t, "classic")
	if _, err := s.Repair(t.Context(), "0#1", "fun", solver.Options{}); err == nil || !strings.Contains(err.Error(), `"fun"`) {
		t.Errorf("an unknown aim gives %v", err)
	}
	_, err := s.Repair(t.Context(), "#1", solver.AimWinnable, solver.Options{})
	if refusal, ok := errors.AsType[*solver.Error](err); !ok || refusal.Code != solver.NoStart {
		t.Errorf("an invalid maze gives %v", err)
	}
}

func TestTrapsAndStrandedThingsAreNamed(t *testing.T) {
	s := solverOf(t, "dungeon", func(r *solver.Rules) { r.Floor, r.Ice, r.Boxes = ".i", "i", "o" })
	for level, want := range map[string]string{
		"0.1/###/.aA": "aA",
		"01sk":        "ks",
		"A0.1":        "",
		"0#$1":        "$",
		".K0kK1":      "move 3 spends k on door K at row 1, column 2",
		"1<0>.":       "move 1 enters one-way cell > at row 1, column 4, and there is no way back",
		"10@#@":       "move 1 jumps through portal @ at row 1, column 3, and there is no way back",
		"10_s":        "move 2 flips switch s at row 1, column 4",
		".0o.1/#...#": "move 1 pushes the box at row 1, column 3 to row 1, column 4",
	} {
		r, err := s.Solve(t.Context(), unfold(level), solver.Options{Analyze: true})
		if got := r.Stranded + r.TrapReason; err != nil || got != want {
			t.Errorf("%s: got %q, %v", level, got, err)
		}
	}
}

func ExampleSolver_Repair() {
	rules, _ := solver.Preset("classic")
	s, _ := solver.New(rules)
	repair, _ := s.Repair(context.Background(), "0.A#1", solver.AimWinnable, solver.Options{})
	fmt.Println(repair.Maze, repair.Edits, repair.Proved)
	// Output: 0aA.1 [{1 2 . a} {1 4 # .}] true
}
