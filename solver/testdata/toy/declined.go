package search

import (
	"testing"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

func TestToyIsDeclinedByEveryFasterEngine(t *testing.T) {
	for maze, rules := range map[string]grid.Rules[string]{
		"0z.1": {Floor: ".", Start: "0", Exit: "1", Springs: "z"},
		"0..1": {Floor: ".", Start: "0", Exit: "1", Wrap: "yes"},
	} {
		legend, _ := grid.NewLegend(rules)
		g, _ := legend.Parse(maze)
		l := New(play.NewGame(g), budget.New(t.Context(), 0))
		for _, e := range engines {
			if takes := l.simple.Traits.Has(e.needs); takes != (e.name == "plain") {
				t.Errorf("%s takes %s: %t", e.name, maze, takes)
			}
		}
		if board.Load(legend, maze, l.Budget) != nil {
			t.Errorf("%s makes a board", maze)
		}
	}
}
