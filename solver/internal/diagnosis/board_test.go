package diagnosis_test

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/diagnosis"
)

func load(tb testing.TB, maze string) *board.Board {
	rules, _ := solver.Preset("classic")
	legend, _ := grid.NewLegend(grid.Rules[solver.Goal](rules))
	b := board.Load(legend, maze, budget.New(tb.Context(), 0))
	tb.Cleanup(b.Release)
	return b
}

func TestRegionEndsAtDoorsAndExits(t *testing.T) {
	for _, walls := range []string{"", strings.Repeat("#", 70)} { // in both layouts
		for maze, want := range map[string]string{"bB0aA.C1": " x....x ", "a1.0A.": " ...x "} {
			stood, blocked := diagnosis.RegionOnBoard(load(t, maze+walls))
			for i := range want {
				if stood[i] != (want[i] == '.') || blocked[i] != (want[i] == 'x') {
					t.Errorf("%s, cell %d: stood %t, blocked %t; want %q", maze+walls, i, stood[i], blocked[i], want[i])
				}
			}
		}
	}
}

func BenchmarkExplain(b *testing.B) {
	maze, _ := gen.Series{Family: "corridors", Height: 200, Width: 200}.Maze(0)
	loaded := load(b, strings.ReplaceAll(maze, "a", "."))
	region := loaded.Explore(nil, 0)
	flooded := loaded.Checkpoint()
	for b.Loop() {
		diagnosis.OfBoard(loaded, region)
		loaded.Rewind(flooded)
	}
}
