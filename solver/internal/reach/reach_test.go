package reach

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

// Package solver holds the answers to the oracle. These tests are about what they cost.

func mapOf(tb testing.TB, maze string) *Map {
	tb.Helper()
	legend, _ := grid.NewLegend(grid.Rules[string]{
		Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "ak", Doors: "AK", Spent: "k", Items: "$", OneWay: "^v<>", Portals: "@", Switches: "s", Gates: "S",
	})
	g, fault := legend.Parse(strings.ReplaceAll(maze, "/", "\n"))
	if fault != nil {
		tb.Fatal(fault)
	}
	return NewMap(play.NewGame(g))
}

func TestAMapIsReversibleIfThereIsAlwaysAWayBack(t *testing.T) {
	for maze, want := range map[string]bool{
		"0kKaA$1":              true,
		"0@#@.1":               true,
		"0.>../.###./...1.":    false, // the way back is through the exit
		"0.>..1/.###.#/.....#": true,
		"0.>..1/.###.#/..A..#": false,
		"0@#@A1":               false,
		"0sS1":                 false,
	} {
		if got := mapOf(t, maze).Reversible; got != want {
			t.Errorf("%s: got %t", maze, got)
		}
	}
}

// closets is a hall with a key, and n doors off it that each have a key behind them.
func closets(n int, end string) string {
	wall := strings.Repeat("#", len(end))
	return "##" + strings.Repeat("k#", n) + wall + "/##" + strings.Repeat("K#", n) + wall + "/0k" + strings.Repeat("..", n) + end
}

func TestDoorsThatPayForThemselvesDoNotMultiplyStates(t *testing.T) {
	small := budget.New(t.Context(), 1<<20)
	m := mapOf(t, closets(100, "KK1"))
	if canWin, err := m.NewExplorer(new(small), 0).CanWin(m.game.First()); canWin || err != nil {
		t.Errorf("two doors for one key: got %t, %v", canWin, err)
	}
	if stuck, err := mapOf(t, closets(100, "K1")).Stuck(small); stuck != nil || err != nil {
		t.Errorf("one door for one key: got %v, %v", stuck, err)
	}
}

func BenchmarkWinAndLose(b *testing.B) {
	for _, doors := range []int{12, 48, 200} {
		b.Run(fmt.Sprint(doors), func(b *testing.B) {
			var maps [20]*Map
			for i := range maps {
				maps[i] = mapOf(b, gen.FindLevelFamily("dungeon").Level(doors, 1, i))
			}
			for i := 0; b.Loop(); i++ {
				m, allowed := maps[i%len(maps)], budget.New(b.Context(), 0)
				canWin, err := m.NewExplorer(new(allowed), 0).CanWin(m.game.First())
				if canWin {
					_, err = m.Stuck(allowed)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
