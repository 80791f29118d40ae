package plain

import (
	"slices"
	"strconv"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
)

// A doubt is what else the first row of a grid could be, besides cells.
type doubt int

const (
	headerOrCells doubt = iota + 1
	indexOrCells        // a header, over rows that each start with their number
)

// readFirstRow skips a row that names the columns of a bare grid. If it could
// be cells as well, the grid is told so, and tries both. The result reports
// whether the grid is known to be a bare one.
func (t *reader) readFirstRow(g *grid) bool {
	given := t.file.FirstRow
	if given == file.Cells {
		return false
	}
	names := t.columnNumbers()
	if names == 0 {
		names = t.columnNames(given == file.Header)
	}
	if names == 0 || t.peek(1) == nil || t.peek(1).afterGap {
		return false
	}
	s, first, below := t.syntax, t.peek(0), t.peek(1)
	cells := s.tokens(below.text, 0).width
	corner := first.indent() > 0 || first.emptyCells > 0
	if s.blanks {
		corner = s.firstField(first.text) == "" && (given == file.Header || s.firstField(below.text) == "0")
	}
	g.indexed = corner && cells == names+1
	switch {
	case cells != names && !g.indexed:
		return false
	case given == file.Header || g.indexed && !s.blanks || !s.allSymbols(s.row(first.text).cells):
		g.mayBeIndexed = given == file.Header && !g.indexed
		t.skip(1)
	case g.indexed:
		g.indexed, g.doubt = false, indexOrCells
	default:
		g.doubt = headerOrCells
	}
	return true
}

// noteIndex keeps mayBeIndexed for as long as the rows start with their numbers.
func (g *grid) noteIndex(s *syntax, text string) {
	n, err := strconv.Atoi(s.firstField(text))
	if g.rows == 0 {
		g.firstIndex = n
	}
	g.mayBeIndexed = err == nil && (g.firstIndex == 0 || g.firstIndex == 1) && n == g.firstIndex+g.rows
}

// columnNumbers returns how many columns the next line numbers 0,1,2,…, as pandas does.
func (l *lines) columnNumbers() int {
	s, text := l.syntax, l.peek(0).text
	if text[0] != '0' && text[0] != '"' && !s.blanks || s.allSymbols(text) {
		return 0
	}
	columns := 0
	for field := range s.names(text) {
		if field != strconv.Itoa(columns) {
			return 0
		}
		columns++
	}
	if columns < 2 {
		return 0
	}
	return columns
}

// columnNames returns how many columns the next line names in other ways: in any
// way if the user says so, and else by distinct words that "*" would make cells of.
func (l *lines) columnNames(isSaid bool) int {
	s := l.syntax
	if isSaid {
		if _, headed := l.header(0); headed {
			return 0
		}
		return len(slices.Collect(s.names(l.peek(0).text)))
	}
	names := l.wordsOverNumbers()
	if names == nil || slices.ContainsFunc(names, s.isCell) || len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return 0
	}
	return len(names)
}

// atCaption reports whether the next line is words that "*" would make cells
// of, over a grid of numbers of another width.
func (l *lines) atCaption() bool {
	words := l.wordsOverNumbers()
	return words != nil && len(words) != l.syntax.tokens(l.peek(1).text, 0).width
}

// wordsOverNumbers returns the fields of the next line if it starts with a
// word, the line under it has none, and the tiles have an entry "*".
func (l *lines) wordsOverNumbers() []string {
	s := l.syntax
	if s.tiles.Others() == 0 || l.peek(1) == nil {
		return nil
	}
	words, below := slices.Collect(s.fields(l.peek(0).text)), slices.Collect(s.fields(l.peek(1).text))
	if len(words) < 2 || len(below) < 2 || s.isCell(words[0]) || slices.ContainsFunc(below, func(field string) bool { return !s.isCell(field) }) {
		return nil
	}
	return words
}

// isCell reports whether a field is a number, or has an entry of its own.
func (s *syntax) isCell(field string) bool {
	token := tiles.Token(field)
	return tiles.IsNumber(token) || s.tiles.Entry(token) != 0
}
