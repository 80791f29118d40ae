package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A syntax reads single lines under some rules. A symbol of the rules is
// always a cell: it is never trimmed, and never taken for a separator.
type syntax struct {
	rules *job.Rules
	tiles tiles.Lookup
	ascii [256]bool // the symbols that are one byte
	wide  string    // the others
	solid [256]bool // those, and the digits: no padding starts or ends with one

	counted struct { // the last line that was read as numbers, since a header is looked at several times
		text   string
		values [3]int
		count  int
	}

	blanks     bool // the tiles make a cell of every blank, so that none is padding
	collection bool // see collection.go
}

func newSyntax(rules *job.Rules, m *tiles.Map) *syntax {
	s := &syntax{rules: rules, tiles: m.Under(&rules.Rules), blanks: m.Entry("") != 0, collection: rules.Goal == solver.GoalBoxes}
	for _, symbol := range file.Symbols(rules) {
		if symbol < utf8.RuneSelf {
			s.ascii[symbol] = true
		} else {
			s.wide += string(symbol)
		}
	}
	s.solid = s.ascii
	for digit := '0'; digit <= '9'; digit++ {
		s.solid[digit] = true
	}
	return s
}

func (s *syntax) isSymbol(r rune) bool {
	if r < utf8.RuneSelf {
		return s.ascii[r]
	}
	return strings.ContainsRune(s.wide, r)
}

func (s *syntax) allSymbols(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !s.isSymbol(r) })
}

func (s *syntax) isSpace(r rune) bool {
	return (unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B') && !s.isSymbol(r)
}

// isPadding also covers the empty cells that a spreadsheet puts around a row.
func (s *syntax) isPadding(r rune) bool {
	if s.blanks {
		return s.isSpace(r) && r != '\t'
	}
	return s.isSpace(r) || (r == ',' || r == ';') && !s.ascii[r]
}

// trim returns a line without its padding, and the padding on its left.
func (s *syntax) trim(text string) (trimmed, padding string) {
	if text == "" || s.solid[text[0]] && s.solid[text[len(text)-1]] {
		return text, ""
	}
	trimmed = strings.TrimLeftFunc(text, s.isPadding)
	padding = text[:len(text)-len(trimmed)]
	if !s.blanks && strings.TrimFunc(trimmed, func(r rune) bool { return s.isPadding(r) || r == '"' && !s.ascii[r] }) == "" {
		return "", ""
	}
	return strings.TrimRightFunc(trimmed, s.isPadding), padding
}

// sameIndent reports whether two lines start in the same column of any editor.
func sameIndent(a, b string) bool { return a == b || indentOf(a) == indentOf(b) }

func indentOf(padding string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return -1
	}, padding)
}
