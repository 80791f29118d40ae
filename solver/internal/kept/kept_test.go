package kept_test

import (
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/kept"
)

// Package solver tests the answers against the oracle.
func BenchmarkEngines(b *testing.B) {
	classic := func(family string) string {
		maze, _ := gen.Series{Family: family, Height: 200, Width: 200}.Maze(1)
		return maze
	}
	for _, c := range []struct{ engine, preset, maze string }{
		{"key sets", "classic", classic("crowded")},
		{"key sets in windows", "classic", classic("dense")},
		{"orders", "classic", classic("rooms")},
		{"orders on a tree", "classic", classic("corridors")},
		{"landmarks", "all-keys", gen.FindLevelFamily("tunnels").Level(40, 1, 0)},
	} {
		b.Run(c.engine, func(b *testing.B) {
			rules, _ := solver.Preset(c.preset)
			legend, _ := grid.NewLegend(grid.Rules[solver.Goal](rules))
			loaded := board.Load(legend, c.maze, budget.New(b.Context(), 0))
			defer loaded.Release()
			parsed := loaded.Checkpoint()
			for b.Loop() {
				if answer, err := kept.Solve(loaded, kept.ItsMoves); err != nil || !answer.Winnable {
					b.Fatalf("got %t, %v; want a route", answer.Winnable, err)
				}
				loaded.Rewind(parsed)
			}
		})
	}
}
