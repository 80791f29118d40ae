package solver_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/solver"
)

// some returns how many of some cases to run.
func some(cases int) int {
	if testing.Short() {
		return (cases + 9) / 10
	}
	return cases
}

// agreeOnRoute is agree for a maze too large for the oracle to analyse.
func agreeOnRoute(t *testing.T, rules solver.Rules, maze string) {
	t.Helper()
	got, err := newSolver(t, rules).Solve(t.Context(), maze, solver.Options{})
	m := oracle.New(rules, maze)
	if want := m.Steps(); err != nil || got.Solved != (want >= 0) || got.Steps != max(want, 0) {
		t.Fatalf("rules %+v\n%s\ngot %+v, %v; want %d steps", rules, maze, got, err, want)
	}
	if order, err := m.Replay(got.Route); got.Solved && (err != nil || order != got.KeyOrder) {
		t.Fatalf("rules %+v\n%s\ngot %+v; the replay gives %q, %v", rules, maze, got, order, err)
	}
}

func TestShapes(t *testing.T) {
	t.Parallel()
	for _, family := range gen.Classic()[len(gen.Families):] {
		for i := range some(6) {
			maze, _ := gen.Series{Family: family, Height: 20 + i*7%20, Width: 70 - i%2*40, Seed: 1}.Maze(i)
			agreeOnRoute(t, preset(t, "classic"), maze)
		}
	}
}

// With over a thousand keys, waves take turns and yield to each other. Kinds
// that are rare keep the larger sets behind the smaller ones for a while.
func TestWavesThatYield(t *testing.T) {
	t.Parallel()
	const height, width = 14, 300
	for i := range some(120) {
		rng, rules := rand.New(rand.NewPCG(5, uint64(i))), preset(t, "classic")
		rules.ExitNeeds = "abcd"[:rng.IntN(5)]
		if i%5 == 4 {
			rules.Goal = solver.GoalAllKeys
		}
		cells := []rune(strings.Repeat(".", height*width))
		free := rng.Perm(len(cells))
		place := func(symbol rune, count int) {
			for _, at := range free[:count] {
				cells[at] = symbol
			}
			free = free[count:]
		}
		place('a', 1100)
		place('#', rng.IntN(900))
		for _, key := range "bcd" {
			place(key, 1<<rng.IntN(8))
			place(key-'a'+'A', rng.IntN(400))
		}
		cells[rng.IntN(height)*width+rng.IntN(20)], cells[len(cells)-1-rng.IntN(20)] = '0', '1'
		agreeOnRoute(t, rules, joinRows(cells, width))
	}
}

// There are more keys than errands, and loops round some of the doors.
func TestTunnels(t *testing.T) {
	t.Parallel()
	collect, leave := preset(t, "all-keys"), preset(t, "all-keys")
	leave.Goal, leave.Exit, leave.ExitNeeds = solver.GoalExit, "1", "az"
	for i := range some(30) {
		maze := gen.FindLevelFamily("tunnels").Level(5+i%3, 1, i)
		agreeOnRoute(t, collect, maze)
		agreeOnRoute(t, leave, strings.Replace(maze, ".", "1", 1))
	}
}
