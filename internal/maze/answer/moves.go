package answer

import (
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// letters are the moves as a route has them.
const letters = "UDLR"

// A notation is one way to write moves. An answer keeps to one, since "R S"
// is more likely a slip than a route.
type notation struct {
	title string
	names [len(letters)]string // in lower case
	apart bool                 // something must stand between two moves
}

// No word can be read in two of these, so an answer's first word picks one.
var notations = []notation{
	{"the letters U, D, L and R", [...]string{"u", "d", "l", "r"}, false},
	{"the letters N, S, W and E", [...]string{"n", "s", "w", "e"}, false},
	{"the words up, down, left and right", [...]string{"up", "down", "left", "right"}, true},
	{"the words north, south, west and east", [...]string{"north", "south", "west", "east"}, true},
	{"the arrows ↑, ↓, ← and →", [...]string{"↑", "↓", "←", "→"}, false},
}

// readMoves reads a text from an offset on as a route.
func readMoves(text string, from int) (string, error) {
	from, to := nextWord(text, from)
	if from == to {
		return "", errors.New("the answer has only punctuation")
	}
	written := notationOf(text[from:to])
	if written == nil {
		return "", fmt.Errorf("%s is no move, and the answer is neither a whole number nor \"no route\"", quote(text, from, to))
	}
	var moves []byte
	for from < to {
		var whole bool
		moves, whole = written.appendMoves(moves, text[from:to])
		if !whole {
			return "", fmt.Errorf("%s is not among %s, in which the route began", quote(text, from, to), written.title)
		}
		from, to = nextWord(text, to)
	}
	return string(moves), nil
}

func notationOf(word string) *notation {
	for i := range notations {
		if _, whole := notations[i].appendMoves(nil, word); whole {
			return &notations[i]
		}
	}
	return nil
}

// appendMoves also reports whether the moves make up the whole word.
func (n *notation) appendMoves(moves []byte, word string) (_ []byte, whole bool) {
	for word != "" {
		move := n.firstMove(word)
		if move < 0 {
			break
		}
		moves = append(moves, letters[move])
		word = word[len(n.names[move]):]
		if n.apart {
			break
		}
	}
	return moves, word == ""
}

// firstMove returns the index of the name that a word starts with, or -1.
func (n *notation) firstMove(word string) int {
	for move, name := range &n.names {
		if startsWith(word, name) {
			return move
		}
	}
	return -1
}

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

// nextWord finds the first word from an offset on. At the end it is empty.
func nextWord(text string, offset int) (from, to int) {
	from = skip(text, offset, true)
	return from, skip(text, from, false)
}

// skip returns the end of a run of separators, or of other characters.
func skip(text string, offset int, separators bool) int {
	for i, r := range text[offset:] {
		if isSeparator(r) != separators {
			return offset + i
		}
	}
	return len(text)
}

func isSeparator(r rune) bool {
	switch r {
	case ' ', ',', ';', '-', '>', '(', ')', '[', ']', '"', '\'':
		return true
	}
	return (r < ' ' || r > '~') && unicode.IsSpace(r)
}

// quote names a word and its place. A long word is cut short.
func quote(text string, from, to int) string {
	return fmt.Sprintf("%.24q at character %d", text[from:to], utf8.RuneCountInString(text[:from])+1)
}
