package grade

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// Package solver tests grades against the oracle. These need a search that fails.
func TestGradesWithoutTheFewestMoves(t *testing.T) {
	legend, _ := grid.NewLegend(grid.Rules[grid.Goal]{Floor: ".", Start: "0", Exit: "1"})
	level, _ := legend.Parse("0.1.")
	for _, c := range []struct {
		fewest, left int
		answer       string
		want         Grade
	}{
		{Unknown, Unknown, "RR", Grade{"", 2, 0, "wins at row 1, column 3 in 2 moves, and the search for the fewest passed a limit"}},
		{Unknown, Unknown, "RRR", Grade{Overshoot, 2, 0, "goes on for 1 more"}},
		{Unknown, Unknown, "RU", Grade{Illegal, 1, -1, "the search for the moves left passed a limit"}},
		{Winnable, Unknown, "", Grade{Unfinished, 0, -1, "the search for the moves left passed a limit"}},
		{Unknown, 1, "R", Grade{Unfinished, 1, 1, "short of an exit"}},
		{Unknown, Unknown, "no route", Grade{"", -1, -1, "passed a limit"}},
		{Winnable, Unknown, "no route", Grade{Wrong, -1, -1, "but there is one"}},
		{Winnable, Unknown, "2", Grade{"", -1, -1, "passed a limit"}},
	} {
		got := Judge{
			Fewest:     c.fewest,
			Game:       func() *play.Game { return play.NewGame(level) },
			FewestFrom: func(play.State) int { return c.left },
		}.Grade(c.answer)
		if strings.HasSuffix(got.Note, c.want.Note) {
			c.want.Note = got.Note
		}
		if got != c.want {
			t.Errorf("%q: got %+v, want %+v", c.answer, got, c.want)
		}
	}
}
