package plain

import (
	"slices"
	"strconv"
	"strings"
)

// maxHeaderNumbers is more than a contest's header has, and fewer than most rows of numbers.
const maxHeaderNumbers = 8

// header reads the line i places ahead as "N M", which more numbers may follow.
func (l *lines) header(i int) (size [2]int, ok bool) {
	first := l.peek(i)
	if first == nil {
		return size, false
	}
	values, n := l.syntax.numbers(first.text)
	size = [2]int(values[:])
	if n > 2 {
		return size, l.isLongHeader(i, size)
	}
	return size, n == 2 && l.isHeader(i, size)
}

// isHeader decides on a line of two numbers. Where digits are symbols, "0 1"
// can also be a row of two cells, and the line under it decides.
func (l *lines) isHeader(i int, size [2]int) bool {
	s, text := l.syntax, l.peek(i).text
	if s.tiles.Map == nil && (size[0] > 9 && !s.ascii[' '] && strings.Contains(text, " ") || !s.ascii[text[0]] && text[0] != '"') {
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
	if next == nil || next.afterGap || r.width == size[1] && s.tiles.Map == nil {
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

// numbers reads a line of a few whole numbers, such as a count or a header, and returns
// the first three. A number too large for an int comes back as the largest int.
func (s *syntax) numbers(text string) (values [3]int, count int) {
	if c := &s.counted; text != c.text {
		c.text = text
		c.values, c.count = s.readNumbers(text)
	}
	return s.counted.values, s.counted.count
}

func (s *syntax) readNumbers(text string) (values [3]int, count int) {
	if s.blanks && slices.Contains(slices.Collect(s.fields(text)), "") {
		return values, 0
	}
	isGap := func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '"' || r == '\u00A0' }
	for {
		rest := strings.TrimLeftFunc(text, isGap)
		if gap := text[:len(text)-len(rest)]; rest == "" {
			return values, count
		} else if count > 0 && len(gap) > 1 && separators(gap) > 1 {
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
