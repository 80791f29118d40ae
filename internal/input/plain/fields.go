package plain

import (
	"encoding/csv"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

func (s *syntax) separator(text string) rune {
	for _, candidate := range "\t,;" {
		if !s.ascii[candidate] && strings.ContainsRune(text, candidate) {
			return candidate
		}
	}
	return ' '
}

// fields splits a line at its separators.
func (s *syntax) fields(text string) iter.Seq[string] {
	var pieces iter.Seq[string]
	switch separator := s.separator(text); {
	case strings.Contains(text, `"`):
		pieces = slices.Values(s.unquote(text, separator))
	case separator != ' ':
		pieces = strings.SplitSeq(text, string(separator))
	case s.tiles.Map != nil: // between tokens, a space is no cell
		return strings.FieldsSeq(text)
	default:
		return strings.FieldsFuncSeq(text, s.isSpace)
	}
	return func(yield func(string) bool) {
		for field := range pieces {
			if utf8.RuneCountInString(field) > 1 { // the space after a comma
				field = strings.TrimPrefix(field, " ")
			}
			if !yield(strings.TrimFunc(field, s.isSpace)) {
				return
			}
		}
	}
}

// names is fields without the blank corner that stands over an index.
func (s *syntax) names(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		isFirst := true
		for field := range s.fields(text) {
			if (field != "" || !isFirst) && !yield(field) {
				return
			}
			isFirst = false
		}
	}
}

func (s *syntax) firstField(text string) string {
	for field := range s.fields(text) {
		return field
	}
	return ""
}

// unquote splits a line of CSV, less any padding of empty cells. It returns
// nil if the quotes are not those of CSV.
func (s *syntax) unquote(text string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t' && !s.ascii[' ']
	fields, err := reader.Read()
	if err != nil {
		return nil
	}
	if s.blanks {
		return fields
	}
	for len(fields) > 0 && fields[0] == "" {
		fields = fields[1:]
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}
