package answer

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// describe gives a route with its runs spelled out, or the rest of an answer.
func describe(a Answer) string {
	switch {
	case a.Kind == NoRoute:
		return "no route"
	case a.Kind == Count:
		return fmt.Sprint(a.Count)
	case a.Cells != nil:
		return fmt.Sprint(a.Cells)
	case a.Times == nil:
		return a.Moves
	}
	var route strings.Builder
	for i, move := range strings.Split(a.Moves, "") {
		route.WriteString(strings.Repeat(move, int(a.Times[i])))
	}
	return route.String()
}

var readable = map[string][]string{
	"RD": {
		"RD", "rd", "r,D", "Right, Down.", "east -> south", "E S", "es", "→↓", "→ ↓.", `["right","down"]`, "['R', 'D']",
		" \"RD\"\n", `"RD."`, `'RD'.`, "(r);(d)", "right\u00a0down", "right\r\ndown\r\n", "- right\n- down", "R1D",
		"<|right|><|down|>", "**RD**.", "`RD`", "<ANSWER> R D </ANSWER>", `$\boxed{\text{RD}}$`, `\[ R, D \]`, "```text\r\nRD\r\n```", "*R* *D*",
	},
	"UDLR":     {"nswe", "↑↓←→", "UP DOWN LEFT RIGHT", "north-south-west-east", "```UD\nLR\n```"},
	"RRDD":     {"R2 D2", "2R2D", "R2D2", "right 2, down 2", "2 east; 2  south", "R R 2D", "→2↓2", "right right down 2"},
	"RRR":      {"R2R", "right 2 right"},
	"R↘D":      {"R↘D", "east southeast south", "right ↘ down", "→↘↓"},
	"DR":       {"SE", "south-east", "down-right"},
	"":         {"", " ", `""`, "[]", ".", "<answer></answer>"},
	"0":        {"0", "0.0"},
	"2":        {"2", "2.", "2.0", "2.00.", "002", ` "2" `, "**2**", `\(2\)`},
	"1200":     {"1,200"},
	"+Inf":     {strings.Repeat("9", 400)},
	"no route": {"-1", "-1.0", "Unsolvable", "INFEASIBLE.", "impossible", "No path", `"no route"`, `\boxed{-1}`},
}

// unreadable has each text with a part of its error.
var unreadable = map[string]string{
	"R jump R":               `"jump" at character 3 is not among the letters U, D, L and R`,
	" →→ R":                  `"R" at character 5 is not among the arrows`,
	"R S":                    `"S" at character 3`,
	"up north":               `"north" at character 4 is not among the words up,`,
	"up u":                   `"u" at character 4`,
	"rightdown":              `"rightdown" at character 1 is no move`,
	"go right then down":     `"go" at character 1`,
	"R. D":                   `"R." at character 1`,
	"RD..":                   `"RD."`,
	"2.5":                    `"2.5" has a fraction`,
	"-2":                     "numbers are no count",
	"2 moves":                `"2"`,
	"[2]":                    `"actions"`,
	"(0,0) (0,1)":            `"cells"`,
	".0":                     `".0"`,
	"no":                     `"no"`,
	"not impossible":         `"not"`,
	"ſ":                      `"ſ"`,
	"R\x00":                  `"R\x00"`,
	"R \xff":                 `"\xff"`,
	"[ ]":                    "only punctuation",
	"[,]":                    "only punctuation",
	"<RD":                    `"<RD"`,
	"R2D":                    "before it or the one after",
	"right 2 down":           "before it or the one after",
	"R0":                     "starts with 0",
	"R 2":                    "counts no move",
	"2R D2":                  "counts no move",
	"right2":                 `"right2"`,
	"R16777216 D":            "limit of 16777216 moves",
	"R99999999999999999999":  "limit",
	"So: <answer>R</answer>": "--extract answer=tag",
	`So: \boxed{R}`:          "--extract answer=boxed",
}

func TestReadable(t *testing.T) {
	for want, texts := range readable {
		for _, text := range texts {
			if got, err := Read(text, Grading{}, Dialect{}); describe(got) != want || err != nil {
				t.Errorf("Read(%q) = %+v, %v; want %s", text, got, err, want)
			}
		}
	}
}

func TestUnreadable(t *testing.T) {
	for text, want := range unreadable {
		if got, err := Read(text, Grading{}, Dialect{}); got.Kind != 0 || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%q) = %+v, %v; want an error with %s", text, got, err, want)
		}
	}
}

func TestWhatTheGradingAndTheRulesAdd(t *testing.T) {
	rows, xy, actions := Grading{Cells: "row,column"}, Grading{Cells: "x,y", CountFrom: "1"}, Grading{Actions: "LDR↖"}
	for _, c := range []struct {
		how        Grading
		text, want string
	}{
		{rows, "(0,1) -> (-2,3)", "[0,1 -2,3]"}, {rows, "0-1-2-3", "[0,1 2,3]"}, {xy, "[[1,3]]", "[2,0]"}, {rows, "1,200", "[1,200]"},
		{rows, "7", "7"}, {rows, "R", "R"}, {rows, "1 2 3", "the answer's numbers are no count, and do not make pairs"},
		{actions, "[2, 1, 3]", "RD↖"}, {actions, "20", "RL"}, {actions, "-1", "no route"}, {actions, "4", "the digit 4 stands for no move, since the actions LDR↖ are 0 to 3"},
		{Grading{Expect: "route"}, "4", "the answer is a count, but the grading expects a route"}, {Grading{Expect: "route"}, "no path", "no route"},
		{Grading{Expect: "count"}, "R", "the answer is a route, but the grading expects a count"},
		{Grading{}, "1.41", "1.41"}, {Grading{}, "NE2 S, E nee", "↗↗DRURR"}, {Grading{}, "up, down-left, up-right-up", "U↙URU"},
	} {
		claim, err := Read(c.text, c.how, Dialect{Diagonals: true, Fractions: true})
		if got := describe(claim); err == nil && got != c.want || err != nil && err.Error() != c.want {
			t.Errorf("%+v: Read(%q) = %s, %v; want %s", c.how, c.text, got, err, c.want)
		}
	}
}

// grammar states the forms of a route a second time, for text in lower case
// whose only space is ' '.
var grammar = func() *regexp.Regexp {
	const gap, times = `(?:<\||[ ,;>|*\x60()\[\]"'-])`, `[1-9][0-9]*`
	var forms []string
	for _, move := range []string{"[udlr↖↗↙↘]", "[nswe↖↗↙↘]", "[↑↓←→↖↗↙↘]"} {
		forms = append(forms, "("+move+"(T)?_*)+", "((T)?"+move+"_*)+")
	}
	for _, move := range []string{"(up|down|left|right|[↖↗↙↘])", "((north|south)(west|east)?|west|east|[↖↗↙↘])"} {
		forms = append(forms, "("+move+"( +T)?(_+|$))+", "((T +)?"+move+"(_+|$))+")
	}
	return regexp.MustCompile(strings.NewReplacer("_", gap, "T", times).Replace("^_*(" + strings.Join(forms, "|") + ")$"))
}()

func FuzzRead(f *testing.F) {
	for _, texts := range readable {
		for _, text := range texts {
			f.Add(text, uint8(0))
		}
	}
	for text := range unreadable {
		f.Add(text, uint8(len(text)))
	}
	plain := regexp.MustCompile(`^[ -~↑↓←→↖↗↙↘]*$`)
	gradings := []Grading{{}, {Cells: "x,y", Bump: stay}, {Actions: "LDRU↘", Bump: stayAtEdge}, {Bump: stay}}
	game := newGame(f, "@0ii#\n.o.k@\n1K.s.")
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		how, dialect := gradings[choice%4], Dialect{Diagonals: choice&4 != 0, Fractions: choice&8 != 0}
		got, err := Read(text, how, dialect)
		if (err != nil) != (got.Kind == 0) || !consistsOf(got.Moves, letters+diagonals) || got.Count < 0 {
			t.Fatalf("Read(%q) = %+v, %v", text, got, err)
		}
		if err != nil && len(err.Error()) > 500 {
			t.Fatalf("Read(%q) has an error of %d bytes", text, len(err.Error()))
		}
		if p := got.Play(game, how, nil); p.Unplayed < 0 || p.Made+p.Unplayed > MaxMoves || p.Bumps > p.Made {
			t.Fatalf("%q plays as %+v", text, p)
		}
		from, to := unwrap(text)
		fits := got.Moves != "" || err != nil && (strings.HasPrefix(err.Error(), "each number") || strings.HasPrefix(err.Error(), "the route is past"))
		if choice == 0 && plain.MatchString(text) && grammar.MatchString(strings.ToLower(text[from:to])) != fits {
			t.Fatalf("Read(%q) = %+v, %v, and the grammar differs", text, got, err)
		}
	})
}
