package picture

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

const (
	doublesBack = "a..0.A1"
	lockedOut   = "0.B.b\n.#.#1\n..###"

	hostile = "</text><script>&\"' \x1b[2J\x00\r\n\u009b\u202e\u2066\uffff\xff"
)

var emoji = solver.Rules{Wall: "🧱", Floor: " ", Start: "🐭", Exit: "🧀", Keys: "🔑é", Doors: "🚪門"}

var formats = map[string]func(io.Writer, Scene) error{
	"plain":  func(w io.Writer, s Scene) error { return Terminal(w, s, false) },
	"colour": func(w io.Writer, s Scene) error { return Terminal(w, s, true) },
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

func solve(t *testing.T, rules solver.Rules, maze string) Scene {
	t.Helper()
	s, err := solver.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	result, err := s.Solve(t.Context(), maze, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Scene{Maze: maze, Rules: rules, Result: result}
}

func render(t *testing.T, format string, s Scene) string {
	t.Helper()
	var out bytes.Buffer
	if err := formats[format](&out, s); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestBadScenes(t *testing.T) {
	classic := preset(t, "classic")
	route := func(moves string) Scene {
		return Scene{Maze: "0.\n#1", Rules: classic, Result: solver.Result{Solved: true, Route: moves}}
	}
	tests := []struct {
		name  string
		scene Scene
		want  string
	}{
		{"over the top", route("U"), "move 1, 'U' from row 1, column 1"},
		{"into a wall", route("DR"), "move 1, 'D'"},
		{"off the side", route("RDR"), "move 3, 'R' from row 2, column 2"},
		{"not a move", route("R\x1b"), `move 2, '\x1b'`},
		{"endless route", route(strings.Repeat("RL", maxMoves)), "the limit for a picture is 2097152"},
		{"one long row", Scene{Maze: strings.Repeat(".", solver.MaxCells), Rules: classic}, "is 1×16777216; the limit for"},
		{"one long column", Scene{Maze: strings.Repeat(".\n", 2049), Rules: classic}, "is 2049×1; the limit for"},
		{"no start", Scene{Maze: ".1", Rules: classic}, "start"},
		{"no rules", Scene{}, "rules"},
	}
	for _, tt := range tests {
		for name, write := range formats {
			var out bytes.Buffer
			if err := write(&out, tt.scene); err == nil || !strings.Contains(err.Error(), tt.want) || out.Len() > 0 {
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
		if err := write(closed, solve(t, preset(t, "classic"), "01")); !errors.Is(err, io.ErrClosedPipe) {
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
	b, err := newBoard(solve(t, preset(t, "letters"), maze+"Z1"), medium{maxSide: 60, labels: visible})
	if err != nil {
		t.Fatal(err)
	}
	inks := map[ink]bool{}
	for _, l := range b.legs {
		inks[b.cells[l.to].ink()] = true
	}
	if _, lanes := b.lanes(); len(inks) != 27 || lanes != 27 {
		t.Errorf("got %d inks and %d lanes, want 27 of each", len(inks), lanes)
	}
}
