package solver_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/solver"
)

// hall is open floor with a thing on every fourth cell, between a first and a last row.
func hall(side int, first, thing, floor, last string) string {
	row := func(start string) string { return start + strings.Repeat(floor, 2*side+2-len(start)) }
	return row(first) + "\n" + strings.Repeat(row("")+"\n"+row(floor+strings.Repeat(floor+thing, side))+"\n", side) + row("") + "\n" + row(last)
}

// In these, one state has thousands of successors, each of thousands of bytes.
func TestOneStateCannotPassTheMemoryLimit(t *testing.T) {
	const limit = 12 << 20
	for rules, maze := range map[string]string{"sokoban": hall(50, "@", "$", " ", " ."), "dungeon": hall(160, "k0", "K", ".", "1")} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := solverOf(t, rules)
		_, err := s.Solve(t.Context(), maze, solver.Options{MemoryLimit: limit})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; faultOf(err) != solver.MemoryLimit || used > 3*limit {
			t.Errorf("%s ended with %v after allocating %d MiB", rules, err, used>>20)
		}
	}
}

// Each move slides across the rink, and all of them would take many seconds.
func TestALongAnswerOnIceHeedsTheDeadline(t *testing.T) {
	s := solverOf(t, "classic", func(r *solver.Rules) { r.Floor, r.Ice, r.Diagonals = ".i", "i", "any" })
	puzzle := s.Prepare("01" + strings.Repeat("i", 498) + strings.Repeat("\n"+strings.Repeat("i", 500), 499))
	if _, err := puzzle.Solve(t.Context(), solver.Options{}); err != nil {
		t.Fatal(err)
	}
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for answer, want := range map[string]solver.Verdict{"↘↖R": solver.Longer, strings.Repeat("↘↖", 1<<21) + "R": ""} {
		result, grade, err := puzzle.Grade(late, answer, solver.Options{})
		if err != nil || !result.Solved || grade.Verdict != want || result.Unknown.Has(solver.FactMovesLeft) != (want == "") {
			t.Errorf("%.9s: got %+v, %+v, %v", answer, result, grade, err)
		}
	}
}

// To match the boxes to the targets after each first push would take many minutes.
func TestHundredsOfBoxesHeedTheDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	maze := hall(28, "@", "$", " ", "") + "\n" + hall(28, "", ".", " ", "")
	if _, err := solverOf(t, "sokoban").Solve(ctx, maze, solver.Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
