package general

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// Package solver holds these searches to the oracle, on levels too small for the
// methods that only a long search turns to. Here those must agree with the others.

var (
	dungeon = grid.Rules[string]{
		Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "abcjk", Doors: "ABCJK", Spent: "jk",
		Items: "$", OneWay: "^v<>", Portals: "@%", Switches: "st", Gates: "ST", OpenGates: "_~",
	}
	wallBreak = grid.Rules[string]{Floor: "0", Keys: "*", Doors: "1", Spent: "*", StartKeys: "**********", StartAt: "0,0", ExitAt: "-1,-1"}
)

func parse(tb testing.TB, rules grid.Rules[string], maze string) *play.Game {
	tb.Helper()
	legend, fault := grid.NewLegend(rules)
	if fault != nil {
		tb.Fatal(fault)
	}
	g, fault := legend.Parse(maze)
	if fault != nil {
		tb.Fatal(fault)
	}
	return play.NewGame(g)
}

// mixedLevel is a generated dungeon with some other things strewn on its floor.
func mixedLevel(rng *rand.Rand, doors, i int) string {
	cells := []byte(gen.FindLevelFamily("dungeon").Level(doors, 7, i))
	kits := []string{"", "kk", "$$", "jJ", "aA", "<>^v", "@@", "sS_", "1"}
	for _, symbol := range []byte(kits[rng.IntN(len(kits))] + kits[rng.IntN(4)]) {
		at := rng.IntN(len(cells))
		for cells[at] != '.' {
			at = rng.IntN(len(cells))
		}
		cells[at] = symbol
	}
	return string(cells)
}

func TestTablesThatPassTheLimitAreNeverMade(t *testing.T) {
	const side, limit = 1000, 6 << 20 // room for the map, and not for a walker
	level := New(parse(t, dungeon, "0kK1"+strings.Repeat("#", side-4)+strings.Repeat("\n"+strings.Repeat(".", side), side-1)))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _, err := level.Shortest(budget.New(t.Context(), limit))
	runtime.ReadMemStats(&after)
	if _, full := errors.AsType[*budget.Exceeded](err); !full || after.TotalAlloc-before.TotalAlloc > limit {
		t.Errorf("it ended with %v after allocating %d bytes; the limit is %d", err, after.TotalAlloc-before.TotalAlloc, limit)
	}
}

// outcome gives the length of a route, and whether it is legal and wins.
func outcome(game *play.Game, route string, found bool, err error) string {
	s, legal := game.First(), true
	for next := range game.Trace(s, route) {
		legal = next.Event.Allowed()
	}
	return fmt.Sprintf("%d moves, found %t, legal %t, won %t, error %v", len(route), found, legal, game.Won(s), err)
}

func TestNoAnswerDependsOnPatience(t *testing.T) {
	rng, b := rand.New(rand.NewPCG(1, 2)), budget.New(t.Context(), 0)
	for i := range 240 {
		doors := 3 + i%16
		maze := mixedLevel(rng, doors, i)
		g := parse(t, dungeon, maze)
		answers := func(p patience) string {
			l := New(g)
			l.patience = p
			route, found, err := l.Shortest(b)
			answer := outcome(g, route, found, err)
			some, winnable, err := l.AnyRoute(b)
			if got := outcome(g, some, winnable, err); winnable != found || len(some) < len(route) || found && !strings.HasSuffix(got, "legal true, won true, error <nil>") {
				t.Fatalf("any route has %s, and the shortest %s\n%s", got, answer, maze)
			}
			if found && doors <= 4 {
				route, found, err = l.Trap(b)
				answer += "; the trap has " + outcome(g, route, found, err)
			}
			return answer
		}
		want := answers(patience{surveys: 64, rivalsAfter: -1})
		if strings.Contains(want, "legal false") || !strings.HasSuffix(want, "<nil>") {
			t.Fatalf("%s\n%s", want, maze)
		}
		others := []patience{{surveys: 64, rivalsAfter: 0}}
		if doors <= 6 {
			others = append(others, patience{firstEffort: 1, surveys: 0, rivalsAfter: 3})
		}
		for _, p := range others {
			if got := answers(p); got != want {
				t.Fatalf("%+v\n got %s\nwant %s\n%s", p, got, want, maze)
			}
		}
	}
}

func BenchmarkShortest(b *testing.B) {
	for _, c := range []struct {
		family string
		size   int
		rules  grid.Rules[string]
	}{{"dungeon", 12, dungeon}, {"dungeon", 48, dungeon}, {"picnic", 30, dungeon}, {"machine", 40, dungeon}, {"rubble", 300, wallBreak}} {
		b.Run(fmt.Sprintf("%s/%d", c.family, c.size), func(b *testing.B) {
			var grids [20]*play.Game
			for i := range grids {
				grids[i] = parse(b, c.rules, gen.FindLevelFamily(c.family).Level(c.size, 1, i))
			}
			for i := 0; b.Loop(); i++ {
				game, allowed := grids[i%len(grids)], budget.New(b.Context(), 0)
				shortest := New(game).Shortest
				if game.Traits.Has(DescentNeeds) {
					shortest = func(b budget.Budget) (string, bool, error) { return Descend(game, b) }
				}
				if _, _, err := shortest(allowed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
