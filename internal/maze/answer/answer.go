// Package answer reads what a model, an agent or a student says about a maze.
// The whole text must be the answer: nothing is picked out of prose, and
// nothing is skipped. Reading takes time in proportion to the text.
package answer

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Kind is what an answer claims to know.
type Kind uint8

// The kinds. The zero Kind is that of an unreadable answer.
const (
	Route   Kind = iota + 1 // these moves win
	Count                   // the fewest moves are so many
	NoRoute                 // the maze cannot be won
)

// An Answer is a claim about a maze.
type Answer struct {
	Kind  Kind
	Moves string // of a Route, in the letters U, D, L and R
	Count int    // of a Count; math.MaxInt stands for any that is larger
}

var denials = []string{"unsolvable", "infeasible", "impossible", "no path", "no route"}

// Read returns the claim that a text makes. The error says why the text is
// unreadable, and where.
func Read(text string) (Answer, error) {
	from, to := unwrap(text)
	claim := text[from:to]
	number := wholePart(claim)
	switch {
	case number == "-1" || isDenial(claim):
		return Answer{Kind: NoRoute}, nil
	case number != "" && consistsOf(number, "0123456789"):
		return Answer{Kind: Count, Count: count(number)}, nil
	case claim == "" || isEmptyArray(claim):
		return Answer{Kind: Route}, nil
	case consistsOf(claim, letters):
		return Answer{Kind: Route, Moves: claim}, nil
	}
	moves, err := readMoves(text[:to], from)
	if err != nil {
		return Answer{}, err
	}
	return Answer{Kind: Route, Moves: moves}, nil
}

// unwrap finds the part of a text within its spaces, quotes and final full stop.
func unwrap(text string) (from, to int) {
	isWrapping := func(r rune) bool { return unicode.IsSpace(r) || r == '"' || r == '\'' }
	text = strings.TrimRightFunc(text, isWrapping)
	text = strings.TrimRightFunc(strings.TrimSuffix(text, "."), isWrapping)
	return len(text) - len(strings.TrimLeftFunc(text, isWrapping)), len(text)
}

// wholePart drops a fraction of nothing, as a column of floats writes one.
func wholePart(claim string) string {
	if whole, fraction, _ := strings.Cut(claim, "."); fraction != "" && consistsOf(fraction, "0") {
		return whole
	}
	return claim
}

func count(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return math.MaxInt
	}
	return n
}

func isDenial(claim string) bool {
	return slices.ContainsFunc(denials, func(denial string) bool { return len(claim) == len(denial) && startsWith(claim, denial) })
}

func isEmptyArray(claim string) bool {
	inside, opens := strings.CutPrefix(claim, "[")
	return opens && strings.TrimSpace(inside) == "]"
}

func consistsOf(text, symbols string) bool { return strings.TrimLeft(text, symbols) == "" }
