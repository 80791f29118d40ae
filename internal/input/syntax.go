package input

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
)

// A syntax reads single lines under some rules. A symbol of the rules is
// always a cell: it is never trimmed, and never taken for a separator.
type syntax struct {
	rules *job.Rules
	ascii [256]bool // the symbols that are one byte
	wide  string    // the others
}

func newSyntax(rules *job.Rules) *syntax {
	s := &syntax{rules: rules}
	for _, symbol := range rules.Wall + rules.Floor + rules.Start + rules.Exit + rules.Keys + rules.Doors +
		rules.Items + rules.OneWay + rules.Portals + rules.Switches + rules.Gates + rules.OpenGates {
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

// A row is the cells of a line.
type row struct {
	cells     string
	width     int
	separated bool
	badCell   int // from 1, a field that is not one symbol
	badText   string
}

// row reads a line as cells, with or without separators. A line with a stray
// separator is left as it is, for the solver to point at.
func (s *syntax) row(text string) row {
	plain := row{cells: text, width: utf8.RuneCountInString(text)}
	if s.allSymbols(text) {
		return plain
	}
	var cells strings.Builder
	r, long := row{separated: true}, 0
	s.fields(text, func(field string) {
		r.width++
		n := utf8.RuneCountInString(field)
		if n != 1 && r.badCell == 0 {
			r.badCell, r.badText = r.width, field
		}
		if n > 1 {
			long++
		}
		cells.WriteString(field)
	})
	r.cells = cells.String()
	switch {
	case r.width == 1: // a whole row in one quoted cell
		return row{cells: r.cells, width: utf8.RuneCountInString(r.cells)}
	case r.width == 0 || 2*long >= r.width:
		return plain
	}
	return r
}

func (s *syntax) fields(text string, each func(string)) {
	separator := ' '
	for _, candidate := range "\t,;" {
		if !s.ascii[candidate] && strings.ContainsRune(text, candidate) {
			separator = candidate
			break
		}
	}
	trimmed := func(field string) {
		if utf8.RuneCountInString(field) > 1 { // the space after a comma
			field = strings.TrimPrefix(field, " ")
		}
		each(strings.TrimFunc(field, s.isSpace))
	}
	switch {
	case strings.Contains(text, `"`):
		for _, field := range s.unquote(text, separator) {
			trimmed(field)
		}
	case separator == ' ':
		strings.FieldsFuncSeq(text, s.isSpace)(func(field string) bool { each(field); return true })
	default:
		for field := range strings.SplitSeq(text, string(separator)) {
			trimmed(field)
		}
	}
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

func (r row) fault() string {
	if r.badText == "" {
		return fmt.Sprintf("cell %d is empty", r.badCell)
	}
	return fmt.Sprintf("cell %d holds %.20q, which is not one symbol", r.badCell, r.badText)
}

// numbers reads a line of one or two whole numbers: a count or a header. A
// number too large for an int comes back as the largest int.
func numbers(text string) (values [2]int, count int) {
	const gaps = " \t,;\"\u00A0"
	for {
		rest := text
		if text == "" || text[0] < '0' || text[0] > '9' {
			rest = strings.TrimLeft(text, gaps)
		}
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
		if digits == 0 || count == len(values) {
			return values, 0
		}
		values[count], _ = strconv.Atoi(text[:digits])
		text, count = text[digits:], count+1
	}
}
