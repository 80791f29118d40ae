package picture

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/solver"
)

const (
	doublesBack = "a..0.A1"
	lockedOut   = "0.B.b\n.#.#1\n..###"

	hostile = "</text><script>&\"' \x1b[2J\x00\r\n\u009b\u202e\u2066\uffff\xff"
)

var emoji = solver.Rules{Wall: "🧱", Floor: " ", Start: "🐭", Exit: "🧀", Keys: "🔑é", Doors: "🚪門"}

var formats = map[string]func(context.Context, io.Writer, Scene) error{
	"plain":  func(ctx context.Context, w io.Writer, s Scene) error { return Terminal(ctx, w, s, false) },
	"colour": func(ctx context.Context, w io.Writer, s Scene) error { return Terminal(ctx, w, s, true) },
	"svg":    SVG,
	"png":    PNG,
}

func preset(t *testing.T, name string) solver.Rules {
	t.Helper()
	rules, err := solver.Preset(name)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// solve returns the scene of a maze, with its analysis and with an answer if one is given.
func solve(t *testing.T, rules solver.Rules, maze string, answer ...string) Scene {
	t.Helper()
	parsed, err := job.NewRules(rules)
	if err != nil {
		t.Fatal(err)
	}
	j := job.Job{Maze: strings.ReplaceAll(maze, "/", "\n"), Rules: parsed, Analyze: true}
	if len(answer) > 0 {
		j.Answer = &answer[0]
	}
	result, err := runner.New(runner.DefaultTimeLimit, runner.DefaultMemory).Solve(t.Context(), &j)
	if err != nil {
		t.Fatal(err)
	}
	return Scene{Result: &result}
}

func render(t *testing.T, format string, s Scene) string {
	t.Helper()
	var out bytes.Buffer
	if err := formats[format](t.Context(), &out, s); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestBadScenes(t *testing.T) {
	changed := func(change func(*Scene)) Scene {
		s := solve(t, preset(t, "classic"), "0./#1")
		change(&s)
		return s
	}
	route := func(moves string) Scene { return changed(func(s *Scene) { s.Route = moves }) }
	tests := []struct {
		name  string
		scene Scene
		want  string
	}{
		{"over the top", route("U"), "move 1, 'U' from row 1, column 1"},
		{"into a wall", route("DR"), "move 1, 'D'"},
		{"past the goal", route("RDR"), "move 3, 'R' from row 2, column 2"},
		{"not a move", route("R\x1b"), `move 2, '\x1b'`},
		{"endless route", route(strings.Repeat("R", maxMoves+1)), "the limit for a picture is 33554432"},
		{"too many cells", changed(func(s *Scene) { s.Maze = strings.Repeat(".", solver.MaxCells/2+1) + "\n." }), "is 2×8388609; the limit for"},
		{"no start", changed(func(s *Scene) { s.Maze = ".1" }), "start"},
		{"no rules", changed(func(s *Scene) { s.Rules = "" }), "rules"},
		{"no trap", changed(func(s *Scene) { s.Subject = Trap }), "has no trap to draw"},
	}
	for _, tt := range tests {
		for name, write := range formats {
			var out bytes.Buffer
			if err := write(t.Context(), &out, tt.scene); err == nil || !strings.Contains(err.Error(), tt.want) || out.Len() > 0 {
				t.Errorf("%s as %s: got %v and %d bytes, want an error with %q", tt.name, name, err, out.Len(), tt.want)
			}
		}
	}
}

func TestSameSceneSameBytes(t *testing.T) {
	crowd := strings.Repeat(strings.Repeat("AbC.", 20)+"\n", 20) + "0" + strings.Repeat(".", 78) + "1"
	s := solve(t, preset(t, "classic"), crowd)
	for name := range formats {
		if first, second := render(t, name, s), render(t, name, s); first != second {
			t.Errorf("%s differs between runs", name)
		}
	}
}

func TestWriteErrorIsReturned(t *testing.T) {
	reader, closed := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	for name, write := range formats {
		if err := write(t.Context(), closed, solve(t, preset(t, "classic"), "01")); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEveryLegHasItsOwnInkAndLane(t *testing.T) {
	// Each key lies behind the door of the last, at the other end of the corridor.
	maze := "0a"
	for kind := range 25 {
		if door, key := string(rune('A'+kind)), string(rune('b'+kind)); kind%2 == 0 {
			maze = key + door + maze
		} else {
			maze += door + key
		}
	}
	b, err := newBoard(t.Context(), solve(t, preset(t, "letters"), maze+"Z1"), anyFont)
	if err != nil {
		t.Fatal(err)
	}
	inks := map[ink]bool{}
	for _, l := range b.trail.legs {
		inks[l.ink] = true
	}
	if _, lanes := b.lanes(fileFormat.maxLanes); len(inks) != 27 || lanes != 27 {
		t.Errorf("got %d inks and %d lanes, want 27 of each", len(inks), lanes)
	}
}

func TestNoneGivesNothingAway(t *testing.T) {
	for _, maze := range []string{doublesBack, lockedOut} {
		solved := solve(t, preset(t, "classic"), maze, "L")
		solved.Subject = None
		unsolved := Scene{Result: &job.Result{Maze: solved.Maze, Rules: solved.Rules}, Subject: None}
		for name := range formats {
			if got := render(t, name, solved); got != render(t, name, unsolved) || strings.Contains(got, "solv") {
				t.Errorf("%s as %s depends on its result", maze, name)
			}
		}
	}
}
