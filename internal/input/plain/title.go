package plain

import (
	"strings"
	"unicode"
)

const (
	maxTitleLines   = 3 // a spreadsheet's caption and subtitle
	maxTitleNotices = 10
)

// resemblesRow tells a row, even a mistyped one, from a title. widthAbove is
// that of the rows just above, or 0.
//
// Letters and digits are symbols under many rules, so what marks a row is its
// walls and floor. Where the line could be either, taking it for a row is the
// safe mistake: the maze is then refused, not misread.
func (s *syntax) resemblesRow(text string, widthAbove int) bool {
	r := s.row(text)
	var others, terrain, letters int
	var word, spaced bool
	for _, c := range r.cells {
		letters++
		if !unicode.IsLetter(c) {
			letters = 0
		}
		word = word || letters >= 3
		if !s.isSymbol(c) {
			others++
			spaced = spaced || c == ' ' || c == ':'
		} else if strings.ContainsRune(s.rules.Wall, c) || strings.ContainsRune(s.rules.Floor, c) {
			terrain++
		}
	}
	switch {
	case word && spaced || 2*others >= r.width:
		return false
	case r.separated && others == 0:
		return true
	case r.width == widthAbove:
		return terrain > 0 || others == 0 && !word
	}
	return terrain >= 2 && 3*terrain >= r.width
}

// isWord reports whether a line is three letters or more, and perhaps a number.
func isWord(text string) bool {
	letters := len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
	return letters >= 3 && strings.TrimLeftFunc(text[letters:], unicode.IsDigit) == ""
}

// resemblesMaze reports whether a line that has too little terrain for a row,
// such as "0.1" or "#10", may be a whole maze.
func (t *reader) resemblesMaze(i int) bool {
	text, s := t.peek(i).text, t.syntax
	if !strings.ContainsAny(text, s.rules.Start) {
		return false
	}
	if next := t.peek(i + 1); next == nil || next.afterGap {
		return s.allSymbols(s.row(text).cells)
	}
	inner := strings.TrimRight(text, ".") // as in "10."
	return t.titles == 0 && len(text) < 8 && strings.ContainsAny(inner, s.rules.Floor) && !strings.Contains(text, " ")
}

// titleLines returns how many lines, from i places ahead, are a title over a header.
func (t *reader) titleLines(i, widthAbove int) int {
	for n := 0; n <= maxTitleLines; n++ {
		if size, ok := t.header(i + n); ok {
			if size == [2]int{} || n > 1 && len(t.peek(i).text) == len(t.peek(i+1).text) && !strings.Contains(t.peek(i).text, " ") {
				return 0 // the end, or a small grid under the wrong rules
			}
			return n
		}
		if l := t.peek(i + n); l == nil || l.tooLong || t.syntax.resemblesRow(l.text, widthAbove) || t.resemblesMaze(i+n) {
			break
		}
	}
	return 0
}

// skipTitle gives notice of a file's first title, and of any that is all symbols.
func (t *reader) skipTitle() {
	n := t.titleLines(0, 0)
	if n == 0 {
		return
	}
	if first := t.peek(0); t.titles == 0 || t.titleNotices < maxTitleNotices && t.syntax.allSymbols(first.text) {
		t.titleNotices++
		t.file.Noticef(first.number, "%.40q is taken for a title, like any other text over a header", first.text)
	}
	t.titles++
	t.skip(n)
}
