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

// To match the boxes to the targets after each first push would take many minutes.
func TestHundredsOfBoxesHeedTheDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	maze := hall(28, "@", "$", " ", "") + "\n" + hall(28, "", ".", " ", "")
	if _, err := solverOf(t, "sokoban").Solve(ctx, maze, solver.Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
