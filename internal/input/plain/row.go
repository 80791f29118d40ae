package plain

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/solver"
)

// A row is the cells of a line.
type row struct {
	cells     string
	width     int
	separated bool
	hasTokens bool // some field of the line is longer than a symbol

	badCell int        // from 1, the first field that is empty or has no symbol
	unknown tiles.List // nil if that one is empty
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
	fields := s.fields(text)
	if s.tiles != nil && s.areTokens(text, fields) {
		return s.tokens(fields)
	}
	r, long := row{cells: strings.Join(fields, ""), width: len(fields), separated: true}, 0
	for i, field := range fields {
		if field == "" && r.badCell == 0 {
			r.badCell = i + 1
		}
		if len(field) > 1 && utf8.RuneCountInString(field) > 1 {
			long++
		}
	}
	if r.width == 1 { // a whole row in one quoted cell
		return row{cells: r.cells, width: utf8.RuneCountInString(r.cells)}
	}
	if r.width == 0 || 2*long >= r.width {
		r = plain
	}
	r.hasTokens = long > 0
	return r
}

// cells reads the tokens of a line that is known to be a row. r is what row made of it.
func (s *syntax) cells(text string, r row) row {
	if !r.hasTokens {
		return r
	}
	if fields := s.fields(text); r.separated || s.areTokens(text, fields) {
		return s.tokens(fields)
	}
	return r
}

// rowAfterIndex reads a line whose first field is no cell.
func (s *syntax) rowAfterIndex(text string) row {
	fields := s.fields(text)
	return s.tokens(fields[min(1, len(fields)):])
}

// areTokens tells the fields of a line from the pieces of a row with a stray
// separator, and from the words of a sentence.
func (s *syntax) areTokens(text string, fields []string) bool {
	spaced := s.separator(text) == ' '
	doubtful := 0
	for _, field := range fields {
		token := tiles.Token(field)
		switch {
		case utf8.RuneCountInString(token) < 2 || s.tiles.Entry(token) != 0:
		case s.allSymbols(field) && (len(field) > 2 || !tiles.IsNumber(token)):
			doubtful++
		case spaced && !tiles.IsNumber(token) && s.tiles.Others() == 0:
			doubtful++
		}
	}
	return len(fields) > 1 && (2*doubtful < len(fields) || s.tiles.Others() != 0)
}

func (s *syntax) tokens(fields []string) row {
	r := row{width: len(fields), separated: true}
	cells := make([]byte, 0, len(fields))
	for i, field := range fields {
		token, symbol := tiles.Token(field), tiles.Unknown
		if field != "" {
			symbol = s.tiles.Symbol(token)
		}
		cells = utf8.AppendRune(cells, symbol)
		if symbol == tiles.Unknown && r.badCell == 0 {
			r.badCell = i + 1
		}
		if symbol == tiles.Unknown && field != "" && fields[r.badCell-1] != "" {
			r.unknown.Add(token)
		}
	}
	r.cells = string(cells)
	return r
}

func (s *syntax) separator(text string) rune {
	for _, candidate := range "\t,;" {
		if !s.ascii[candidate] && strings.ContainsRune(text, candidate) {
			return candidate
		}
	}
	return ' '
}

// fields splits a line at its separators. The result is good until the next call.
func (s *syntax) fields(text string) []string {
	s.split = s.split[:0]
	add := func(field string) bool {
		if len(field) > 1 && utf8.RuneCountInString(field) > 1 { // the space after a comma
			field = strings.TrimPrefix(field, " ")
		}
		s.split = append(s.split, strings.TrimFunc(field, s.isSpace))
		return len(s.split) <= solver.MaxCells
	}
	switch separator := s.separator(text); {
	case strings.Contains(text, `"`):
		slices.Values(s.unquote(text, separator))(add)
	case separator != ' ':
		strings.SplitSeq(text, string(separator))(add)
	case s.tiles != nil: // between tokens, a space is no cell
		strings.FieldsFuncSeq(text, unicode.IsSpace)(add)
	default:
		strings.FieldsFuncSeq(text, s.isSpace)(add)
	}
	return s.split
}

// unquote splits a line of CSV, less the empty cells at its ends. It returns
// nil if the quotes are not those of CSV.
func (s *syntax) unquote(text string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t' && !s.ascii[' ']
	fields, err := reader.Read()
	if err != nil {
		return nil
	}
	for len(fields) > 0 && fields[0] == "" {
		fields = fields[1:]
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}
