// Package answer reads what a model, an agent or a student says about a maze,
// and plays it. The whole text must be the answer: nothing is picked out of
// prose, and nothing is skipped. Reading takes time and memory in proportion to
// the text, however many moves its runs stand for.
package answer

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// MaxMoves is the most that a route may have.
const MaxMoves = 1 << 24

// A Kind is what an answer claims to know.
type Kind uint8

// The kinds. The zero Kind is that of an unreadable answer.
const (
	Route   Kind = iota + 1 // these moves win
	Count                   // the least cost is so much
	NoRoute                 // the maze cannot be won
)

// An Answer is a claim about a maze.
type Answer struct {
	Kind  Kind
	Count float64

	// A route is either moves or cells.
	Moves string       // as the solver writes them
	Times []int32      // how often each of those is made; nil if once
	Cells []grid.Place // on which its moves end, counted from 0
}

// A Dialect is what the rules let an answer say.
type Dialect struct {
	Diagonals bool // "NE" and "up-right" are one move
	Fractions bool // a count may have one
}

// DialectOf returns that of some rules.
func DialectOf(rules *grid.Legend) Dialect { return Dialect{rules.Diagonals, rules.RootTwo} }

var denials = []string{"-1", "unsolvable", "infeasible", "impossible", "no path", "no route"}

// Read returns the claim that a text makes, under an evened grading. The error
// says why the text is unreadable, and where.
func Read(text string, how Grading, dialect Dialect) (Answer, error) {
	a, err := read(text, how, dialect)
	switch {
	case err != nil:
		return Answer{}, err
	case a.Kind == Count && how.Expect == "route":
		return Answer{}, errors.New("the answer is a count, but the grading expects a route")
	case a.Kind == Route && how.Expect == "count":
		return Answer{}, errors.New("the answer is a route, but the grading expects a count")
	}
	return a, nil
}

func read(text string, how Grading, dialect Dialect) (Answer, error) {
	from, to := unwrap(text)
	switch claim := text[from:to]; {
	case isDenial(claim):
		return Answer{Kind: NoRoute}, nil
	case claim == "" || claim == "[]":
		return Answer{Kind: Route}, nil
	case len(claim) <= MaxMoves && consistsOf(claim, letters):
		return Answer{Kind: Route, Moves: claim}, nil
	case isNumbers(claim) && how.Actions != "":
		return readActions(claim, how.Actions)
	case isNumbers(claim) || isCount(claim):
		return readNumbers(claim, how, dialect)
	}
	return readMoves(text[:to], from, dialect)
}

// marks may stand around a whole answer, in any nesting. They are in lower case.
var marks = [][2]string{
	{"<answer>", "</answer>"}, {`\boxed{`, "}"}, {`\text{`, "}"},
	{"```text", "```"}, {"```txt", "```"}, {"```plaintext", "```"}, {"```json", "```"},
	{"$", "$"}, {`\[`, `\]`}, {`\(`, `\)`}, {"*", "*"}, {"`", "`"},
}

// unwrap finds the part of a text within its marks, spaces, quotes and final full stops.
func unwrap(text string) (from, to int) {
	isWrapping := func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\'' }
	for to = len(text); ; {
		inner := strings.TrimRightFunc(text[from:to], isWrapping)
		inner = strings.TrimRightFunc(strings.TrimSuffix(inner, "."), isWrapping)
		to = from + len(inner)
		inner = strings.TrimLeftFunc(inner, isWrapping)
		from = to - len(inner)

		mark := slices.IndexFunc(marks, func(mark [2]string) bool { return encloses(mark[0], inner, mark[1]) })
		if mark < 0 {
			return from, to
		}
		from, to = from+len(marks[mark][0]), to-len(marks[mark][1])
	}
}

func encloses(opening, text, closing string) bool {
	if len(text) < len(opening)+len(closing) || !startsWith(text, opening) || !startsWith(text[len(text)-len(closing):], closing) {
		return false
	}
	rest := text[len(opening):]
	return closing != "```" || rest[0] == '\n' || rest[0] == '\r' // a fence's name ends its line
}

func isDenial(claim string) bool {
	if zeros, found := strings.CutPrefix(claim, "-1.0"); found { // as a column of floats writes it
		return consistsOf(zeros, "0")
	}
	return slices.ContainsFunc(denials, func(denial string) bool { return len(claim) == len(denial) && startsWith(claim, denial) })
}

func consistsOf(text, symbols string) bool { return strings.TrimLeft(text, symbols) == "" }

// startsWith ignores the case of ASCII letters only, so that ſ is not south.
func startsWith(text, lower string) bool {
	if len(text) < len(lower) {
		return false
	}
	for i := range len(lower) {
		b := text[i]
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		if b != lower[i] {
			return false
		}
	}
	return true
}
