package solver_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

func rows(maze string) string { return strings.ReplaceAll(maze, "/", "\n") }

func TestReasonNamesWhatMatters(t *testing.T) {
	for _, c := range []struct{ rules, maze, want string }{
		{"classic", "0..", `the maze has no exit "1"`},
		{"classic", "A0#1", "walls cut off exit 1 at row 1, column 4 from the start"},
		{"classic", ".A0C1", "door C at row 1, column 4 has no key in the maze: it needs c"},
		{"classic", ".C0C1", "door C at row 1, column 4 has no key in the maze: it needs c"},
		{"classic", "0A./.#./..B/##1", "door B at row 3, column 3 has no key in the maze: it needs b"},
		{"classic", "0aAB1", "door B at row 1, column 4 has no key in the maze: it needs b"},
		{"classic", "0AaB1", "door B at row 1, column 4 has no key in the maze: it needs b"},
		{"classic", "aA0Bb1", "door B at row 1, column 4 needs key b at row 1, column 5, which is itself locked away"},
		{"classic", "a#0A1", "door A at row 1, column 4 needs key a at row 1, column 1, which is walled off"},
		{"classic", "a#0A1a", "door A at row 1, column 4 needs key a at row 1, column 6, which is itself locked away"},
		{"zelda", "Ag+", "exit g at row 1, column 2 needs key + at row 1, column 3, which is itself locked away"},
		{"zelda", "A.g", "exit g at row 1, column 3 has no key in the maze: it needs +"},
		{"all-keys", "a@#b", "walls cut off key b at row 1, column 4 from the start"},
		{"all-keys", "Y@Za", "door Z at row 1, column 3 has no key in the maze: it needs z"},
	} {
		got, err := newSolver(t, preset(t, c.rules)).Solve(t.Context(), rows(c.maze), solver.Options{})
		if err != nil || got.Reason != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.maze, got.Reason, err, c.want)
		}
	}
}

func TestInvalidMazes(t *testing.T) {
	s := newSolver(t, preset(t, "classic"))
	for maze, want := range map[string]solver.Error{
		"":           {Code: solver.BadShape, Reason: "the maze has no cells"},
		"0./.../..1": {Code: solver.BadShape, Reason: "row 1 has length 2, where other rows have 3", Row: 1, Column: 3},
		"0.//.1":     {Code: solver.BadShape, Reason: "row 2 has length 0, where other rows have 2", Row: 2, Column: 1},
		"0./?1":      {Code: solver.BadSymbol, Reason: `unknown symbol '?' at row 2, column 1; the rules know only "#.01abcdefABCDEF"`, Row: 2, Column: 1},
		"0é1":        {Code: solver.BadSymbol, Reason: `unknown symbol 'é' at row 1, column 2; the rules know only "#.01abcdefABCDEF"`, Row: 1, Column: 2},
		"0\x001":     {Code: solver.BadSymbol, Reason: `unknown symbol '\x00' at row 1, column 2; the rules know only "#.01abcdefABCDEF"`, Row: 1, Column: 2},
		"0\xff1":     {Code: solver.BadSymbol, Reason: "the text is not UTF-8 at row 1, column 2", Row: 1, Column: 2},
		"wA+g":       {Code: solver.BadSymbol, Reason: `unknown symbol 'w' at row 1, column 1; the symbols fit the rules preset "zelda"`, Row: 1, Column: 1},
		"..1":        {Code: solver.NoStart, Reason: `the maze has no start "0"`},
		"01/.0":      {Code: solver.ManyStarts, Reason: "a second start '0' at row 2, column 2; the first is at row 1, column 1", Row: 2, Column: 2},
		"0" + strings.Repeat(".", solver.MaxCells): {Code: solver.TooLarge, Reason: "the maze has 16777217 cells; the limit is 16777216"},
	} {
		_, err := s.Solve(t.Context(), rows(maze), solver.Options{})
		if got, ok := errors.AsType[*solver.Error](err); !ok || *got != want {
			t.Errorf("%.20q: got %#v, want %#v", maze, err, want)
		}
	}
}

func TestContradictoryRules(t *testing.T) {
	for want, rules := range map[string]solver.Rules{
		`'#' as both a wall and floor`:               {Wall: "#", Floor: ".#", Start: "0", Exit: "1"},
		`'é' as both key number 1 and key number 2`:  {Start: "0", Exit: "1", Keys: "éé"},
		`'a' as both key number 1 and door number 1`: {Start: "0", Exit: "1", Keys: "a", Doors: "a"},
		`door 'B' with no key`:                       {Start: "0", Exit: "1", Keys: "a", Doors: "AB"},
		`'k' in "exit_needs"`:                        {Start: "0", Exit: "1", ExitNeeds: "k"},
		`'\n', which cannot be a cell`:               {Start: "0", Exit: "\n"},
		`no "start"`:                                 {Exit: "1"},
		`no "exit"`:                                  {Start: "0"},
		`unknown goal "win"`:                         {Start: "0", Goal: "win"},
		`27 kinds of key; the limit is 26`:           {Start: "0", Exit: "1", Keys: "abcdefghijklmnopqrstuvwxyz+"},
	} {
		_, err := solver.New(rules)
		if got, ok := errors.AsType[*solver.Error](err); !ok || got.Code != solver.BadRules || !strings.Contains(got.Reason, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// openField has 26 keys and doors on open ground, a travelling salesman's tour.
func openField(start, exit byte) string {
	cells := []byte(strings.Repeat(".", 41*41))
	for i := range 26 {
		cells[(i+1)*(i+7)*37%len(cells)], cells[(i+1)*61] = byte('a'+i), byte('A'+i)
	}
	cells[0], cells[len(cells)-1] = start, exit
	return joinRows([]rune(string(cells)), 41)
}

func TestLimitsAreErrorsNotAnswers(t *testing.T) {
	s := newSolver(t, preset(t, "all-keys"))
	_, err := s.Solve(t.Context(), openField('@', '.'), solver.Options{MemoryLimit: 4 << 20})
	if got, ok := errors.AsType[*solver.Error](err); !ok || got.Code != solver.MemoryLimit || !strings.Contains(got.Reason, "4 MiB") {
		t.Errorf("got %v, want the memory limit", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, maze := range []string{openField('@', '.'), "@.a"} {
		if _, err := s.Solve(ctx, maze, solver.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
}

func TestKeysLyingAboutDoNotBlowUpTheSearch(t *testing.T) {
	got, err := newSolver(t, preset(t, "letters")).Solve(t.Context(), openField('0', '1'), solver.Options{MemoryLimit: 1 << 20})
	if err != nil || got.Steps != 80 {
		t.Errorf("got %+v, %v; want 80 steps", got, err)
	}
}

func TestLargestMazeInAnyShape(t *testing.T) {
	s := newSolver(t, preset(t, "classic"))
	cells := solver.MaxCells
	if testing.Short() {
		cells /= 64
	}
	for _, width := range []int{1, 4096, cells} {
		maze := []byte(strings.Repeat(strings.Repeat(".", width)+"\n", cells/width))
		maze[0], maze[len(maze)-2] = '0', '1'
		got, err := s.Solve(t.Context(), string(maze), solver.Options{})
		if want := width + cells/width - 2; err != nil || got.Steps != want {
			t.Errorf("width %d: got %d steps, %v; want %d", width, got.Steps, err, want)
		}
	}
}

// CI runs this with and without the purego tag, so both kernels must give these
// very routes. A release may change the digest; a CPU may not.
func TestRoutesDoNotDependOnTheCPU(t *testing.T) {
	s, digest := newSolver(t, preset(t, "classic")), sha256.New()
	families := gen.Classic()
	for i := range 420 {
		maze, _ := gen.Series{Family: families[i%len(families)], Height: 20 + i%71, Width: 20 + i%151, Seed: 2}.Maze(i)
		result, err := s.Solve(t.Context(), maze, solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		digest.Write([]byte(result.Route + "\n"))
	}
	if got, want := fmt.Sprintf("%x", digest.Sum(nil)[:8]), "18531582746d9fca"; got != want {
		t.Errorf("the routes have the digest %s, want %s", got, want)
	}
}

func BenchmarkSolve(b *testing.B) {
	s := newSolver(b, preset(b, "classic"))
	for _, size := range []struct{ side, count int }{{20, 500}, {50, 300}, {65, 200}, {100, 100}, {500, 8}} {
		for _, family := range gen.Classic() {
			b.Run(fmt.Sprintf("%d/%s", size.side, family), func(b *testing.B) {
				mazes := make([]string, size.count)
				for i := range mazes {
					mazes[i], _ = gen.Series{Family: family, Height: size.side, Width: size.side}.Maze(i)
				}
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if _, err := s.Solve(context.Background(), mazes[i%len(mazes)], solver.Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
