package diagnosis

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// Package solver holds the codes and the evidence to the oracle, which has no reasons.

var dungeon = grid.Rules[string]{
	Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "abck", Doors: "ABCK", Spent: "k",
	Items: "$", OneWay: "^v<>", Portals: "@%", Switches: "st", Gates: "ST", OpenGates: "_~",
}

func parse(tb testing.TB, rules grid.Rules[string], maze string) *play.Game {
	tb.Helper()
	legend, _ := grid.NewLegend(rules)
	g, fault := legend.Parse(strings.ReplaceAll(maze, "/", "\n"))
	if fault != nil {
		tb.Fatal(fault)
	}
	return play.NewGame(g)
}

func TestAReasonNamesTheCellThatMatters(t *testing.T) {
	for _, c := range []struct{ maze, startAt, exitAt, want string }{
		{"0$#", "", "0,2", `the maze has no exit: exit_at "0,2", counted from 0, is a wall`},
		{"#$1", "0,0", "", `the start at row 1, column 1 (start_at "0,0") is inside a wall`},
		{"$0.1#$", "", "", "walls cut off item $ at row 1, column 6 from the start"},
		{"0$#.", "", "0,-1", `walls cut off the exit at row 1, column 4 (exit_at "0,-1") from the start`},
		{"01$", "", "", `item $ at row 1, column 3 lies behind exit 1 at row 1, column 2, which is closed until every item is taken; with closed_exit "floor" it can be crossed`},
		{".B0$A1", "", "", "door A at row 1, column 5 has no key in the maze: it needs a"},
		{"$0Aa1", "", "", "door A at row 1, column 3 needs key a at row 1, column 4, which is itself locked away"},
		{"a#$0A1", "", "", "door A at row 1, column 5 needs key a at row 1, column 1, which is walled off"},
		{".K0kK.K1", "", "", "the keys k run out before door K at row 1, column 7: 1 can be had in all"},
		{"$Kk0K$1", "", "", "no one play has keys k for every door that it needs, such as door K at row 1, column 5: 1 can be had in all"},
		{".T0S1", "", "", "gate S at row 1, column 4 has no switch in the maze: it needs s"},
		{"0Ss1", "", "", "gate S at row 1, column 2 needs switch s at row 1, column 3, which cannot be reached"},
		{"0sS_1", "", "", "gate _ at row 1, column 4 is shut whenever it is reached, however switch s at row 1, column 2 is used"},
		{".>0<1", "", "", "the way to exit 1 at row 1, column 5 goes against one-way cell < at row 1, column 4"},
		{"a<0A1", "", "", "every way to win goes against one-way cell < at row 1, column 2, or another like it"},
	} {
		rules := dungeon
		rules.StartAt, rules.ExitAt = c.startAt, c.exitAt
		if got, err := NewInquiry(search.New(parse(t, rules, c.maze), budget.New(t.Context(), 0))).Cause(); err != nil || got.Reason != c.want {
			t.Errorf("%s: got %q, %v\nwant %q", c.maze, got.Reason, err, c.want)
		}
	}
}

func TestACausePastTheLimitIsUndiagnosed(t *testing.T) {
	if got, err := NewInquiry(search.New(parse(t, dungeon, "0kKK1$"), budget.New(t.Context(), 1))).Cause(); err == nil || got.Code != "undiagnosed" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func BenchmarkCause(b *testing.B) {
	// With only one key left, the level has no route.
	g := parse(b, dungeon, strings.Replace(gen.FindLevelFamily("dungeon").Level(48, 1, 0), "k", ".", 39))
	for b.Loop() {
		if _, err := NewInquiry(search.New(g, budget.New(b.Context(), 0))).Cause(); err != nil {
			b.Fatal(err)
		}
	}
}
