package plain

import (
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/tiles"
)

// A row is the cells of a line.
type row struct {
	cells      string
	width      int
	separated  bool
	longFields bool // some field of the line is longer than a symbol

	badCell int         // from 1, the first field that is empty or has no symbol
	unknown *tiles.List // nil if that one is empty
}

// row reads a line as cells, with or without separators. A line with a stray
// separator is left as it is, for the solver to point at.
//
// Without a map of tiles, it does not read tokens: a line of numbers or words
// is more often a header or a title. See cells.
func (s *syntax) row(text string) row {
	plain := row{cells: text, width: utf8.RuneCountInString(text)}
	if s.allSymbols(text) {
		return plain
	}
	if s.tiles.Map != nil && s.hasTokens(text) {
		return s.tokens(text, 0)
	}
	var cells strings.Builder
	r, long := row{separated: true}, 0
	for field := range s.fields(text) {
		r.width++
		if field == "" && r.badCell == 0 {
			r.badCell = r.width
		}
		if utf8.RuneCountInString(field) > 1 {
			long++
		}
		cells.WriteString(field)
	}
	r.cells = cells.String()
	if r.width == 1 { // a whole row in one quoted cell
		return row{cells: r.cells, width: utf8.RuneCountInString(r.cells)}
	}
	if r.width == 0 || 2*long >= r.width {
		r = plain
	}
	r.longFields = long > 0
	return r
}

// cells reads the tokens of a line that is known to be a row. r is what row made of it.
func (s *syntax) cells(text string, r row) row {
	if r.longFields && (r.separated || s.hasTokens(text)) {
		return s.tokens(text, 0)
	}
	return r
}

// hasTokens tells the fields of a line from the pieces of a row with a stray
// separator, and from the words of a sentence.
func (s *syntax) hasTokens(text string) bool {
	spaced := s.separator(text) == ' '
	fields, doubtful := 0, 0
	for field := range s.fields(text) {
		fields++
		switch token := tiles.Token(field); {
		case utf8.RuneCountInString(token) < 2 || s.tiles.Entry(token) != 0 || s.tiles.Others() != 0:
		case s.allSymbols(field) && (len(field) > 2 || !tiles.IsNumber(token)), spaced && !tiles.IsNumber(token):
			doubtful++
		}
	}
	return (fields > 1 || s.blanks && text == `""`) && 2*doubtful < fields
}

// tokens gives the fields of a line their symbols, after skipping some.
func (s *syntax) tokens(text string, skip int) row {
	r := row{separated: true}
	var cells strings.Builder
	for field := range s.fields(text) {
		if skip > 0 {
			skip--
			continue
		}
		r.width++
		token, symbol := tiles.Token(field), tiles.Unknown
		if field != "" || s.blanks {
			symbol = s.tiles.Symbol(token)
		}
		cells.WriteRune(symbol)
		if symbol == tiles.Unknown && field != "" && r.badCell == 0 {
			r.unknown = new(tiles.List)
		}
		if symbol == tiles.Unknown && field != "" && r.unknown != nil {
			r.unknown.Add(token)
		}
		if symbol == tiles.Unknown && r.badCell == 0 {
			r.badCell = r.width
		}
	}
	if r.width == 0 { // an empty last row would pass for the maze's final newline
		r.width, r.badCell = 1, 1
		cells.WriteRune(tiles.Unknown)
	}
	r.cells = cells.String()
	return r
}
