package solver_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/solver"
)

func TestMain(m *testing.M) {
	// Seeded, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func preset(t failer, name string) solver.Rules {
	t.Helper()
	rules, err := solver.Preset(name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return rules
}

func newSolver(t failer, rules solver.Rules) *solver.Solver {
	t.Helper()
	s, err := solver.New(rules)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return s
}

// agree checks every field of the result against the oracle, and replays the route.
func agree(t failer, rules solver.Rules, s *solver.Solver, maze string) {
	t.Helper()
	got, err := s.Solve(context.Background(), maze, solver.Options{Analyze: true})
	if err != nil {
		t.Fatalf("%v\n%s", err, maze)
	}
	if terse, err := s.Solve(context.Background(), maze, solver.Options{SkipRoute: true}); terse.Steps != got.Steps || terse.Reason != got.Reason {
		t.Fatalf("without the route: %+v, %v\n%s", terse, err, maze)
	}
	if err := s.Check(maze); err != nil {
		t.Fatalf("Check: %v\n%s", err, maze)
	}
	if err := oracle.New(rules, maze).Check(got); err != nil {
		t.Fatalf("rules %+v\n%s\n%v", rules, maze, err)
	}
}

func TestEverySmallMaze(t *testing.T) {
	const symbols = ".#1aAbB"
	locked := solver.Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "ab", Doors: "AB", ExitNeeds: "b"}
	collect := locked
	collect.Goal = solver.GoalAllKeys
	for _, rules := range []solver.Rules{preset(t, "classic"), locked, collect} {
		s := newSolver(t, rules)
		shapes := [][2]int{{1, 1}, {1, 2}, {4, 1}, {2, 2}}
		if !testing.Short() {
			shapes = append(shapes, [2]int{1, 5}, [2]int{2, 3})
		}
		for _, shape := range shapes {
			height, width := shape[0], shape[1]
			cells := make([]byte, height*width)
			var fill func(at, start int)
			fill = func(at, start int) {
				switch at {
				case len(cells):
					agree(t, rules, s, joinRows([]rune(string(cells)), width))
				case start:
					cells[at] = '0'
					fill(at+1, start)
				default:
					for _, cells[at] = range []byte(symbols) {
						fill(at+1, start)
					}
				}
			}
			for start := range (len(cells) + 1) / 2 { // the rest are these turned round
				fill(0, start)
			}
		}
	}
}

func joinRows(cells []rune, width int) string {
	var rows []string
	for ; len(cells) > 0; cells = cells[width:] {
		rows = append(rows, string(cells[:width]))
	}
	return strings.Join(rows, "\n")
}

func drawRules(t *rapid.T, kinds int) solver.Rules {
	rules := rapid.SampledFrom([]solver.Rules{
		{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "abcdefghij", Doors: "ABCDEFGHIJ"},
		{Wall: "w%", Floor: " .", Start: "S@", Exit: "zy", Keys: "jihgfedcba", Doors: "0123456789"},
		{Wall: "█#", Floor: "·.", Start: "🙂", Exit: "🏁E", Keys: "αβγδεζηθικ", Doors: "ΑΒΓΔΕΖΗΘΙΚ"},
	}).Draw(t, "symbols")
	keys := []rune(rules.Keys)[:kinds]
	rules.Keys = string(keys)
	rules.Doors = string([]rune(rules.Doors)[:max(0, kinds-rapid.IntRange(0, 2).Draw(t, "keys without doors"))])
	if rapid.Bool().Draw(t, "locked exit") {
		for _, key := range keys {
			if rapid.Bool().Draw(t, "needed") {
				rules.ExitNeeds += string(key)
			}
		}
	}
	rules.Goal = rapid.SampledFrom([]solver.Goal{"", solver.GoalExit, solver.GoalAllKeys}).Draw(t, "goal")
	return rules
}

func drawMaze(t *rapid.T, rules solver.Rules, height, width int) string {
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	pick := func(symbols string) rune { return []rune(symbols)[rng.IntN(len([]rune(symbols)))] }
	cells, walls := make([]rune, height*width), rng.Float64()*0.4
	pillars := rng.IntN(3) == 0 // passages one cell wide, with loops
	for i := range cells {
		cells[i] = pick(rules.Floor)
		if pillars && i/width%2 == 1 && i%width%2 == 1 || rng.Float64() < walls && (!pillars || rng.IntN(2) == 0) {
			cells[i] = pick(rules.Wall)
		}
	}
	if rng.IntN(3) == 0 { // or with none, until a symbol lands on a wall
		for i := range cells {
			cells[i] = pick(rules.Wall)
		}
		for row := 0; row < height; row += 2 {
			for column := 0; column < width; column += 2 {
				cells[row*width+column] = pick(rules.Floor)
				if column > 0 && (row == 0 || rng.IntN(2) == 0) {
					cells[row*width+column-1] = pick(rules.Floor)
				} else if row > 0 {
					cells[(row-1)*width+column] = pick(rules.Floor)
				}
			}
		}
	}
	place := func(symbol rune) {
		at := rng.IntN(len(cells))
		for tries := 0; tries < 4 && strings.ContainsRune(rules.Wall, cells[at]); tries++ {
			at = rng.IntN(len(cells))
		}
		cells[at] = symbol
	}
	for _, symbol := range strings.Repeat(rules.Doors, rng.IntN(1+len(cells)/30)+1) + strings.Repeat(rules.Keys, 1+rng.IntN(2)) {
		if rng.IntN(12) > 0 {
			place(symbol)
		}
	}
	for range 1 + rng.IntN(3) {
		place(pick(rules.Exit))
	}
	place(pick(rules.Start))
	return joinRows(cells, width)
}

func TestRandomMazes(t *testing.T) {
	for name, c := range map[string]struct{ fewest, most, height, width int }{
		"up to six kinds":   {0, 6, 18, 18},
		"up to ten kinds":   {7, 10, 9, 10},
		"across the crease": {0, 5, 64, 12},
		"ten kinds, tiled":  {7, 10, 2, 90},
		"wide":              {0, 4, 9, 140},
		"tall":              {0, 4, 140, 9},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			rules := drawRules(t, rapid.IntRange(c.fewest, c.most).Draw(t, "kinds"))
			height := c.height - rapid.IntRange(0, c.height-1).Draw(t, "rows fewer")
			width := c.width - rapid.IntRange(0, c.width-1).Draw(t, "columns fewer")
			agree(t, rules, newSolver(t, rules), drawMaze(t, rules, height, width))
		}))
	}
}

// With many keys and exits on open ground, the forecast rules out most waves.
// The counts lie on both sides of each limit on what it takes in.
func TestCrowdedMazes(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct{ height, width, keys, exits, count int }{
		{9, 11, 8, 1, 200}, {12, 12, 24, 2, 100}, {4, 70, 20, 3, 40}, {14, 14, 64, 1, 12}, {14, 14, 65, 1, 12},
		{16, 16, 12, 70, 12}, {40, 40, 1100, 1, 4}, {20, 80, 1100, 2, 4},
	} {
		for i := range some(c.count) {
			rules := preset(t, "classic")
			rules.ExitNeeds = "abcdef"[:rng.IntN(7)]
			if i%4 == 3 {
				rules.Goal = solver.GoalAllKeys
			}
			cells := []rune(strings.Repeat(".", c.height*c.width))
			free := rng.Perm(len(cells))
			place := func(symbols string, count int) {
				for i, at := range free[:count] {
					cells[at] = rune(symbols[i%len(symbols)])
				}
				free = free[count:]
			}
			place("0", 1)
			place("1", c.exits)
			place(rules.Keys, c.keys)
			place("#", rng.IntN(len(free)/4))
			place(rules.Doors, rng.IntN(len(free)/2))
			agree(t, rules, newSolver(t, rules), joinRows(cells, c.width))
		}
	}
}

// The sizes cover both layouts, and the edges of the folded one.
func TestFamilies(t *testing.T) {
	rules := preset(t, "classic")
	for _, c := range []struct{ height, width, count int }{{20, 20, 36}, {31, 27, 6}, {40, 20, 6}, {47, 20, 6}, {56, 20, 6}, {64, 64, 12}, {65, 24, 12}, {90, 104, 6}} {
		for i := range some(c.count) {
			maze, _ := gen.Series{Family: gen.Mixed, Height: c.height, Width: c.width, Seed: 1}.Maze(i)
			agreeOnRoute(t, rules, maze)
		}
	}
}

// A route past more landmarks than the visited buffer has planes must run the
// waves of its legs again.
func TestMoreLandmarksThanPlanes(t *testing.T) {
	rules := preset(t, "letters")
	maze := "0abcdefg" + strings.Repeat("..A.B..C.D..E.F..G", 20) + "1"
	agree(t, rules, newSolver(t, rules), fmt.Sprintf("%s\n%s", maze, strings.Repeat("#", len(maze))))
}

func FuzzSolve(f *testing.F) {
	for _, maze := range []string{"0.A1\n.a##", "0Aa1", "0\x001", "01\n", "0\n\n1", "0..\n.\n1", "010", "é01", "0a\nbB\nA1"} {
		f.Add(maze)
	}
	rules := preset(f, "classic")
	s := newSolver(f, rules)
	f.Fuzz(func(t *testing.T, maze string) {
		rows := strings.Split(strings.TrimSuffix(maze, "\n"), "\n")
		valid := strings.Count(maze, "0") == 1 && strings.Trim(maze, "#.01abcdefABCDEF\n") == ""
		for _, row := range rows {
			valid = valid && len(row) == len(rows[0])
		}
		err := s.Check(maze)
		if valid != (err == nil) || err != nil && err.Error() == "" {
			t.Fatalf("Check(%q) = %v", maze, err)
		}
		if !valid {
			if _, refusal := s.Solve(t.Context(), maze, solver.Options{}); refusal == nil || refusal.Error() != err.Error() {
				t.Fatalf("Solve(%q) gives %v, and Check %v", maze, refusal, err)
			}
		} else if len(maze) < 400 {
			agree(t, rules, s, strings.Join(rows, "\n"))
		}
	})
}
