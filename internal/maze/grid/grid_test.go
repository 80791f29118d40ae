package grid

import (
	"strings"
	"testing"
)

var level = Rules[string]{
	Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "ak", Doors: "AK", Spent: "k",
	Items: "$", OneWay: "^v<>", Portals: "@é", Switches: "st", Gates: "S", OpenGates: "_~",
}

func TestRulesOfLevelsThatContradictThemselves(t *testing.T) {
	for want, change := range map[string]func(*Rules[string]){
		`'z' in "spent" but not in "keys"`:      func(r *Rules[string]) { r.Spent = "z" },
		`'A' in "start_keys" but not in "keys"`: func(r *Rules[string]) { r.StartKeys = "aA" },
		`takes four symbols`:                    func(r *Rules[string]) { r.OneWay = "^v" },
		`'^' as both one-way cell number 1 and`: func(r *Rules[string]) { r.OneWay = "^^<>" },
		`gate 'U' with no switch`:               func(r *Rules[string]) { r.Gates = "STU" },
		`17 kinds of switch`:                    func(r *Rules[string]) { r.Switches = "stbcdefghijlmnopq" },
		`unknown "closed_exit" "ajar"`:          func(r *Rules[string]) { r.ClosedExit = "ajar" },
		`"1" as "start_at"`:                     func(r *Rules[string]) { r.StartAt = "1" },
		`"1,2,3" as "exit_at"`:                  func(r *Rules[string]) { r.ExitAt = "1,2,3" },
		`cannot be combined`:                    func(r *Rules[string]) { r.Goal = "all-keys" },
		`'a' as both key number 1 and an item`:  func(r *Rules[string]) { r.Items = "a" },
	} {
		rules := level
		change(&rules)
		if _, fault := NewLegend(rules); fault == nil || fault.Code != BadRules || !strings.Contains(fault.Reason, want) {
			t.Errorf("got %v, want %q", fault, want)
		}
	}
}

func TestFaultsOfLevelsInTheirOrder(t *testing.T) {
	for _, c := range []struct {
		maze, exitAt string
		want         Fault
	}{
		{"0@1", "", Fault{BadPortal, `portal '@' at row 1, column 2 has no other end`, 1, 2}},
		{"é0é\né.1", "", Fault{BadPortal, `a third portal 'é' at row 2, column 1; the pair is at row 1, column 1 and row 1, column 3`, 2, 1}},
		{".@1", "", Fault{NoStart, `the maze has no start "0"`, 0, 0}},
		{"x@1", "", Fault{BadSymbol, `unknown symbol 'x' at row 1, column 1`, 1, 1}},
		{"x0.", "0,3", Fault{BadShape, `exit_at "0,3" lies outside the maze, which is 1×3; places count from 0`, 0, 0}},
		{"x0a", "[0, -1]", Fault{BadShape, `exit_at "0,-1" is on the key 'a' at row 1, column 3, and a cell cannot be both; make that cell floor, or choose another place`, 1, 3}},
		{"0\x84.", "0,2", Fault{BadSymbol, `the text is not UTF-8 at row 1, column 2`, 1, 2}}, // the exit's stand-in
	} {
		rules := level
		rules.ExitAt = c.exitAt
		legend, _ := NewLegend(rules)
		if _, got := legend.Parse(c.maze); got == nil || *got != c.want {
			t.Errorf("%q: got %+v, want %+v", c.maze, got, c.want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	legend, _ := NewLegend(level)
	maze := "0" + strings.Repeat(strings.Repeat("..#.", 12)+"k\n.", 49) + strings.Repeat(".", 48) + "1"
	for b.Loop() {
		if _, fault := legend.Parse(maze); fault != nil {
			b.Fatal(fault)
		}
	}
}
