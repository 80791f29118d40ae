package plain

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/input/tiles"
)

// maxHeaderNumbers is more than a contest's header has, and fewer than most rows of numbers.
const maxHeaderNumbers = 8

// header reads the line i places ahead as "N M", which more numbers may follow.
func (l *lines) header(i int) (size [2]int, ok bool) {
	first := l.peek(i)
	if first == nil {
		return size, false
	}
	size, n := numbers(first.text)
	if n > 2 {
		return size, l.isLongHeader(i, size)
	}
	return size, n == 2 && l.isHeader(i, size)
}

// isHeader decides on a line of two numbers. Where digits are symbols, "0 1"
// can also be a row of two cells, and the line under it decides.
func (l *lines) isHeader(i int, size [2]int) bool {
	s, text := l.syntax, l.peek(i).text
	if s.tiles == nil && (size[0] > 9 && !s.ascii[' '] && strings.Contains(text, " ") || !s.ascii[text[0]] && text[0] != '"') {
		return true
	}
	r := s.row(text)
	if !s.allSymbols(r.cells) {
		return true
	}
	if (size[0] == 0) != (size[1] == 0) {
		return false
	}
	next := l.peek(i + 1)
	if next == nil || next.afterGap || r.width == size[1] && s.tiles == nil {
		return true
	}
	below := s.row(next.text)
	return below.width != r.width || !s.allSymbols(below.cells)
}

// isLongHeader decides on a line of more than two numbers: it must be no row,
// and the row under it must be as wide as it says.
func (l *lines) isLongHeader(i int, size [2]int) bool {
	s, text := l.syntax, l.peek(i).text
	if size[0] == 0 || s.allSymbols(text) || l.peek(i+1) == nil {
		return false
	}
	next := l.peek(i + 1)
	r, below := s.cells(text, s.row(text)), s.cells(next.text, s.row(next.text))
	isRow := s.allSymbols(r.cells) && (next.afterGap || below.width == r.width)
	return !isRow && below.width == size[1] && s.allSymbols(below.cells)
}

// columnNumbers reports whether the next line is 0,1,2,… as pandas puts over a
// grid, and whether the row under it starts with an index.
func (l *lines) columnNumbers() (found, indexed bool) {
	text := l.peek(0).text
	if text[0] != '0' && text[0] != '"' || l.syntax.allSymbols(text) {
		return false, false
	}
	columns := 0
	for field := range l.syntax.fields(text) {
		if field != strconv.Itoa(columns) {
			return false, false
		}
		columns++
	}
	if columns < 2 || l.peek(1) == nil || l.peek(1).afterGap {
		return false, false
	}
	below := l.syntax.tokens(l.peek(1).text, 0).width
	indexed = below == columns+1 && (l.peek(0).indent() > 0 || l.peek(0).emptyCells() > 0)
	return below == columns || indexed, indexed
}

// atColumnNames reports whether the next line is a title, or names the columns
// of a grid of numbers, where the tile "*" would make cells of its words.
func (l *lines) atColumnNames() bool {
	s := l.syntax
	if s.tiles.Others() == 0 || l.peek(1) == nil {
		return false
	}
	names, below := slices.Collect(s.fields(l.peek(0).text)), slices.Collect(s.fields(l.peek(1).text))
	isWord := func(field string) bool { return !tiles.IsNumber(tiles.Token(field)) && s.tiles.Entry(field) == 0 }
	isCell := func(field string) bool { return !isWord(field) }
	if len(names) < 2 || len(below) < 2 || slices.ContainsFunc(below, isWord) || isCell(names[0]) {
		return false
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	return len(names) != len(below) || distinct && !slices.ContainsFunc(names, isCell)
}

// numbers reads a line of a few whole numbers, such as a count or a header, and returns
// the first two. A number too large for an int comes back as the largest int.
func numbers(text string) (values [2]int, count int) {
	isGap := func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '"' || r == '\u00A0' }
	for {
		rest := strings.TrimLeftFunc(text, isGap)
		if gap := text[:len(text)-len(rest)]; rest == "" {
			return values, count
		} else if count > 0 && len(gap) > 1 && strings.Count(gap, ",")+strings.Count(gap, ";")+strings.Count(gap, "\t") > 1 {
			return values, 0 // a row with empty cells
		}
		text = rest
		digits := 0
		for digits < len(text) && '0' <= text[digits] && text[digits] <= '9' {
			digits++
		}
		if digits == 0 || count == maxHeaderNumbers {
			return values, 0
		}
		if count < len(values) {
			values[count], _ = strconv.Atoi(text[:digits])
		}
		text, count = text[digits:], count+1
	}
}
