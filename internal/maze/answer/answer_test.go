package answer

import (
	"math"
	"regexp"
	"strings"
	"testing"
)

var readable = map[Answer][]string{
	{Kind: Route, Moves: "RD"}: {
		"RD", "rd", "r,D", "Right, Down.", "east -> south", "E S", "es", "→↓", "→ ↓.", `["right","down"]`, "['R', 'D']",
		" \"RD\"\n", `"RD."`, `'RD'.`, "(r);(d)", "right\u00a0down", "right\r\ndown\r\n", "- right\n- down",
	},
	{Kind: Route, Moves: "UDLR"}:      {"nswe", "↑↓←→", "UP DOWN LEFT RIGHT", "north-south-west-east"},
	{Kind: Route}:                     {"", " ", `""`, "[]", "[ ]", "."},
	{Kind: Count}:                     {"0", "0.0"},
	{Kind: Count, Count: 2}:           {"2", "2.", "2.0", "2.00.", "002", ` "2" `},
	{Kind: Count, Count: math.MaxInt}: {strings.Repeat("9", 40)},
	{Kind: NoRoute}:                   {"-1", "-1.0", "Unsolvable", "INFEASIBLE.", "impossible", "No path", `"no route"`},
}

// unreadable has each text with a part of its error.
var unreadable = map[string]string{
	"R jump R":           `"jump" at character 3 is not among the letters U, D, L and R`,
	" →→ R":              `"R" at character 5 is not among the arrows`,
	"R S":                `"S" at character 3`,
	"up north":           `"north" at character 4 is not among the words up,`,
	"up u":               `"u" at character 4`,
	"rightdown":          `"rightdown" at character 1 is no move`,
	"go right then down": `"go" at character 1`,
	"R. D":               `"R." at character 1`,
	"RD..":               `"RD."`,
	"2.5":                `"2.5"`,
	"-2":                 "neither a whole number",
	"2 moves":            `"2"`,
	"[2]":                `"2"`,
	".0":                 `".0"`,
	"no":                 `"no"`,
	"not impossible":     `"not"`,
	"ſ":                  `"ſ"`,
	"R\x00":              `"R\x00"`,
	"R \xff":             `"\xff"`,
	"[,]":                "only punctuation",
}

func TestReadable(t *testing.T) {
	for want, texts := range readable {
		for _, text := range texts {
			if got, err := Read(text); got != want || err != nil {
				t.Errorf("Read(%q) = %+v, %v; want %+v", text, got, err, want)
			}
		}
	}
}

func TestUnreadable(t *testing.T) {
	for text, want := range unreadable {
		if got, err := Read(text); got != (Answer{}) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%q) = %+v, %v; want an error with %s", text, got, err, want)
		}
	}
}

// grammar states the forms of a route a second time, for text in lower case
// whose only space is ' '.
var grammar = regexp.MustCompile(strings.ReplaceAll(
	`^_*(([udlr]_*)+|([nswe]_*)+|([↑↓←→]_*)+|((up|down|left|right)(_+|$))+|((north|south|west|east)(_+|$))+)$`,
	"_", `[ ,;>()\[\]"'-]`))

func FuzzRead(f *testing.F) {
	for _, texts := range readable {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for text := range unreadable {
		f.Add(text)
	}
	plain := regexp.MustCompile(`^[ -~↑↓←→]*$`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Read(text)
		if (err != nil) != (got.Kind == 0) || !consistsOf(got.Moves, letters) || got.Count < 0 {
			t.Fatalf("Read(%q) = %+v, %v", text, got, err)
		}
		if err != nil && len(err.Error()) > 400 {
			t.Fatalf("Read(%q) has an error of %d bytes", text, len(err.Error()))
		}
		from, to := unwrap(text)
		if plain.MatchString(text) && grammar.MatchString(strings.ToLower(text[from:to])) != (got.Moves != "") {
			t.Fatalf("Read(%q) = %+v, %v, and the grammar differs", text, got, err)
		}
	})
}
