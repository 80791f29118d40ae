//go:build !race

// The race detector makes sync.Pool drop what it is given.

package solver_test

import (
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

func TestWarmSolveAllocatesOnlyItsResult(t *testing.T) {
	s := newSolver(t, preset(t, "classic"))
	for _, family := range []string{"vault", "corridors", "rooms", "crowded"} {
		maze, _ := gen.Series{Family: family, Height: 50, Width: 50}.Maze(0)
		allocations := testing.AllocsPerRun(50, func() {
			if result, err := s.Solve(t.Context(), maze, solver.Options{}); err != nil || !result.Solved {
				t.Fatalf("%s: %+v, %v", family, result, err)
			}
		})
		if allocations != 2 {
			t.Errorf("%s: %v allocations, want 2: the route and the key order", family, allocations)
		}
	}
}
