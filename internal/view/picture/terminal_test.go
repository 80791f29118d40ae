package picture

import (
	"regexp"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

func TestTerminal(t *testing.T) {
	classic := preset(t, "classic")
	lockedOut := solve(t, classic, lockedOut)
	lockedOut.Reason = "door B needs key b"
	tests := []struct {
		name  string
		scene Scene
		want  string
	}{
		{"a panel for each stage", solve(t, classic, doublesBack), `
1×7, solved in 9 moves

0 → a             a → 1
┌──────────────┐  ┌──────────────┐
│a¬← ← 0◆  A▒1*│  │a¬→ → 0◆→ A▒1*│
└──────────────┘  └──────────────┘

0◆ start   1* exit   a¬ key   A▒ door
0 → a  3 moves  L3
a → 1  6 moves  R6
`},
		{"unsolvable", lockedOut, `
3×5, unsolvable: 5 cells in reach

┌──────────┐
│0◆· B!  b¬│
│· ██  ██1*│
│· · ██████│
└──────────┘

0◆ start   1* exit   b¬ key   B▒ door   B! closed   · in reach
door B needs key b
`},
		{"wide symbols", solve(t, emoji, "🐭 🔑\n🧱🧱🚪\n🧀  "), `
3×3, solved in 6 moves

┌─────────┐
│🐭◆→  🔑¬│
│██████🚪▒│
│🧀*←  ←  │
└─────────┘

🐭◆ start   🧀* exit   🔑¬ key   🚪▒ door
🐭 → 🔑  2 moves  R2
🔑 → 🧀  4 moves  D2 L2
`},
		{"symbols that need stand-ins", solve(t, solver.Rules{Start: "\x1b", Exit: "0", Keys: "א"}, "\x1bא0"), `
1×3, solved in 2 moves

┌──────┐
│2◆a¬0*│
└──────┘

2◆ start   0* exit   a¬ key
stand-ins: 2=U+001B a=U+05D0
2 → a  1 move  R
a → 0  1 move  R
`},
		{"an exit is floor under all-keys", solve(t, solver.Rules{Start: "@", Exit: "1", Goal: solver.GoalAllKeys}, "@1"), `
1×2, solved in 0 moves

┌────┐
│@◆1 │
└────┘

@◆ start   1  floor
`},
	}
	colours := regexp.MustCompile("\x1b\\[[0-9;]+m")
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			want := tt.want[1:]
			if got := render(t, "plain", tt.scene); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if got := render(t, "colour", tt.scene); got == want || colours.ReplaceAllString(got, "") != want {
				t.Errorf("in colour, got %q", got)
			}
		})
	}
}

func TestTerminalShows(t *testing.T) {
	classic := preset(t, "classic")
	titled := solve(t, classic, "01")
	titled.Title = "a\x1b[2J\u202e\n\xff"
	tests := []struct {
		name, format string
		scene        Scene
		want         string
	}{
		{"a harmless title", "plain", titled, "a<U+001B>[2J<U+202E><U+000A>\ufffd\n"},
		{"a closed exit", "plain", solve(t, preset(t, "zelda"), "A.g+"), "│A◆· g!+¬│"},
		{"reach through an open door", "plain", solve(t, classic, "0aA.B1"), "│0◆a¬A▒· B!1*│"},
		{"one panel if tall", "plain", solve(t, classic, doublesBack+strings.Repeat("\n#######", 200)), "│a¬→+→+0◆→ A▒1*│"},
		{"a leg in its key's colour", "colour", solve(t, classic, doublesBack), "\x1b[1;38;5;32ma¬\x1b[0m\x1b[1;38;5;32m←"},
	}
	for _, tt := range tests {
		if got := render(t, tt.format, tt.scene); !strings.Contains(got, tt.want) {
			t.Errorf("%s: want %q in\n%s", tt.name, tt.want, got)
		}
	}
}
