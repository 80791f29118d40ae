package play

import (
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

func newGame(tb testing.TB, maze string) *Game {
	tb.Helper()
	legend, _ := grid.NewLegend(grid.Rules[string]{
		Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "ak", Doors: "AK", Spent: "k",
		Items: "$", OneWay: "^v<>", Portals: "@", Switches: "s", Gates: "S", OpenGates: "_",
	})
	g, fault := legend.Parse(strings.ReplaceAll(maze, "/", "\n"))
	if fault != nil {
		tb.Fatal(fault)
	}
	return NewGame(g)
}

func play(g *Game, s State, route string) (events []Event) {
	for _, letter := range []byte(route) {
		move, _ := MoveOf(rune(letter))
		events = append(events, g.Step(s, move).Event)
	}
	return events
}

func TestWhatEachMoveDoes(t *testing.T) {
	for _, c := range []struct {
		maze, route string
		want        []Event
		column      int
		won         bool
	}{
		{"#01", "LUR", []Event{HitWall, HitWall, Moved}, 2, true},
		{"a0AA1", "RLRRR", []Event{Locked, TookKey, Moved, Moved, Moved}, 3, false},
		{"0kKK1", "RRRLR", []Event{TookKey, OpenedDoor, Locked, Moved, Moved}, 2, false},
		{"$01", "RLRR", []Event{ExitClosed, TookItem, Moved, Moved}, 2, true},
		{">0>/..1", "LRLD", []Event{WrongWay, Moved, WrongWay, WrongWay}, 2, false},
		{"0@#@.1", "RRL", []Event{Moved, Moved, Moved}, 1, false},
		{"S0s_1", "LRRLRR", []Event{GateShut, Flipped, GateShut, Moved, Flipped, Moved}, 3, false},
	} {
		g := newGame(t, c.maze)
		s := g.First()
		if got := play(g, s, c.route); !slices.Equal(got, c.want) || g.Place(s.At()).Column != c.column || g.Won(s) != c.won {
			t.Errorf("%s: got %v, to column %d, won %t", c.maze, got, g.Place(s.At()).Column, g.Won(s))
		}
	}
}

func TestAPositionPlaysOnLikeItsState(t *testing.T) {
	g := newGame(t, "0kkK$s_/..SKK$1")
	s := g.First()
	play(g, s, "RRRRR")
	position := NewGame(g.Position(s))
	const rest = "RDLLLUDLRRRRR"
	if got, want := play(position, position.First(), rest), play(g, s, rest); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASetNumbersEachStateOnce(t *testing.T) {
	var set Set
	const count = 50_000 // over several pages
	for round := range 2 {
		for i := range uint32(count) {
			s := State{i % 7, i / 7, 0, 0, 1}
			if number, added := set.Add(s); number != int32(i) || added != (round == 0) || !slices.Equal(set.At(number), s) {
				t.Fatalf("state %d in round %d: got %d, %t", i, round, number, added)
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	g := newGame(b, "0.k.K.s.$.1$")
	s := g.First()
	for i := 0; b.Loop(); i++ {
		g.Step(s, Right-Move(i/9%2))
	}
}

func TestWaysAreThoseOfAhead(t *testing.T) {
	g := newGame(t, "0^v<>#/<>#v^./v.^><1")
	for at := range grid.Cell(len(g.Tiles)) {
		if !g.Contains(at) {
			continue
		}
		for _, move := range Moves {
			_, out := g.Ahead(at, move)
			_, in := g.Ahead(g.Beside(at, move.Opposite()), move)
			if out != (g.WaysOut(at)>>move&1 != 0) || in != (g.WaysIn(at)>>move&1 != 0) {
				t.Errorf("%v, %c: Ahead says %t out and %t in", g.Place(at), move.Letter(), out, in)
			}
		}
	}
}
