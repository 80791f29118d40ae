package answer

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// Package solver tests plays against the oracle. These are of what it cannot see.

func newGame(t testing.TB, maze string) *play.Game {
	t.Helper()
	legend, fault := grid.NewLegend(grid.Rules[grid.Goal]{
		Wall: "#", Floor: ".i", Start: "0", Exit: "1", Keys: "k", Doors: "K", Spent: "k", Portals: "@", Switches: "s", Ice: "i", Boxes: "o", Costs: "s=3",
	})
	if fault != nil {
		t.Fatal(fault)
	}
	level, fault := legend.Parse(maze)
	if fault != nil {
		t.Fatal(fault)
	}
	return play.NewGame(level)
}

func TestARunPlaysAsItsMovesDo(t *testing.T) {
	rng, game := rand.New(rand.NewPCG(1, 0)), newGame(t, "@0k.si.@\n#####.#1")
	for range 300 {
		text := ""
		for range 1 + rng.IntN(3) {
			text += fmt.Sprintf("%c%d ", "RRLUD"[rng.IntN(5)], 1+rng.IntN(200))
		}
		how := Grading{Bump: []string{"", stay, stayAtEdge}[rng.IntN(3)]}
		runs, _ := Read(text, how, Dialect{})
		if got, want := runs.Play(game, how, nil), (Answer{Moves: describe(runs)}).Play(game, how, nil); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s under %+v:\n got %+v\nwant %+v", text, how, got, want)
		}
	}
}

// Were these walked or spelled out, the test would take hours.
func TestTheLongestRunsAreQuick(t *testing.T) {
	game, how := newGame(t, "@0s@\n###1"), Grading{Bump: stay}
	for i := range 20_000 {
		claim, _ := Read(fmt.Sprint("RU"[i%2:][:1], MaxMoves), how, Dialect{})
		if p := claim.Play(game, how, nil); p.Made != MaxMoves || p.Bumps != i%2*MaxMoves {
			t.Fatalf("%+v", p)
		}
	}
}

func TestTrails(t *testing.T) {
	game := newGame(t, "0..\n#..\n#.1")
	for _, c := range []struct {
		text string
		how  Grading
		want Trail
	}{
		{"R2 D3", Grading{}, Trail{Route: "RRDD", Illegal: Unknown}},
		{"U2 U R5 D L3", Grading{Bump: stayAtEdge}, Trail{Route: "RRDL", Bumps: []Bump{{0, play.Up, 3}, {2, play.Right, 3}}, Illegal: play.Left}},
		{"0,0 0,1 0,1 1,1 1,0", Grading{Cells: "row,column", Bump: stay}, Trail{Route: "RD", Bumps: []Bump{{1, Unknown, 1}}, Illegal: play.Left}},
		{"1,0 2,2", Grading{Cells: "x,y"}, Trail{Route: "R", Illegal: Unknown}},
		{"21", Grading{Actions: "LDRU"}, Trail{Route: "RD", Illegal: Unknown}},
		{"444", Grading{}, Trail{Illegal: Unknown}},
	} {
		if got := Follow(game, c.text, c.how); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.text, got, c.want)
		}
	}
}
