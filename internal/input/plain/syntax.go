package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
)

// A syntax reads single lines under some rules. A symbol of the rules is
// always a cell: it is never trimmed, and never taken for a separator.
type syntax struct {
	rules *job.Rules
	tiles *tiles.Map
	ascii [256]bool // the symbols that are one byte
	wide  string    // the others
}

func newSyntax(rules *job.Rules, tiles *tiles.Map) *syntax {
	s := &syntax{rules: rules, tiles: tiles}
	for _, symbol := range file.Symbols(rules) {
		if symbol < utf8.RuneSelf {
			s.ascii[symbol] = true
		} else {
			s.wide += string(symbol)
		}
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
	return s.isSpace(r) || (r == ',' || r == ';') && !s.ascii[r]
}

// trim returns a line without its padding, and the padding on its left.
func (s *syntax) trim(text string) (trimmed, padding string) {
	if text == "" || s.ascii[text[0]] && s.ascii[text[len(text)-1]] {
		return text, ""
	}
	trimmed = strings.TrimLeftFunc(text, s.isPadding)
	padding = text[:len(text)-len(trimmed)]
	if strings.TrimFunc(trimmed, func(r rune) bool { return s.isPadding(r) || r == '"' && !s.ascii[r] }) == "" {
		return "", ""
	}
	return strings.TrimRightFunc(trimmed, s.isPadding), padding
}
