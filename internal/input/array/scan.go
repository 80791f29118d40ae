package array

import (
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

type kind int

const (
	end     kind = iota
	opening      // [
	closing      // ]
	quoted
	bare
	broken // the scanner's err says why
)

var (
	errCut      = errors.New("the array is never closed; is it cut short?")
	errEllipsis = errors.New(`the array was printed with "..." in place of some cells; save it with numpy.save, or print its tolist()`)
	errTuple    = errors.New("a row must stand in square brackets, not round ones")
)

// A scanner reads brackets and cells. It passes over commas, and over the
// Python around them: "maze =", "array(" and "dtype=int8)".
type scanner struct {
	rest string
	err  error
}

func (s *scanner) next() (kind, string) {
	for s.err == nil {
		s.skipGaps()
		if s.rest == "" {
			return end, ""
		}
		switch s.rest[0] {
		case '[':
			s.rest = s.rest[1:]
			return opening, ""
		case ']':
			s.rest = s.rest[1:]
			return closing, ""
		case '"', '\'':
			return s.quoted()
		case '(':
			s.err = errTuple
		default:
			if word := s.word(); word != "" {
				return bare, word
			}
		}
	}
	return broken, ""
}

func (s *scanner) skipGaps() {
	for s.rest != "" && isGap(s.rest[0]) {
		s.rest = s.rest[1:]
	}
}

// atLines reports whether a string comes next that has a line end inside it. The
// string may be cut short.
func (s *scanner) atLines() bool {
	s.skipGaps()
	if s.rest == "" || s.rest[0] != '"' && s.rest[0] != '\'' {
		return false
	}
	literal, _, _ := strings.Cut(s.rest[1:], s.rest[:1])
	return strings.Contains(strings.TrimSuffix(strings.ReplaceAll(literal, `\\`, ""), `\n`), `\n`)
}

func isGap(c byte) bool { return c <= ' ' || c == ',' || c == ')' }

// word reads a cell that has no quotes. It returns "" for a piece of Python.
func (s *scanner) word() string {
	n := 0
	for n < len(s.rest) && !isGap(s.rest[n]) && s.rest[n] != '[' && s.rest[n] != ']' && s.rest[n] != '(' {
		n++
	}
	word := s.rest[:n]
	s.rest = s.rest[n:]
	switch {
	case word == "...":
		s.err = errEllipsis
	case strings.HasPrefix(s.rest, "("):
		s.rest = s.rest[1:]
	case word[0] <= '9':
		return word
	case strings.HasPrefix(s.rest, " = "):
		s.rest = s.rest[len(" = "):]
	case word == "np.True_" || word == "np.False_":
		return word[len("np.") : len(word)-1]
	case len(word) == 1 || !strings.Contains(word, "="):
		return word
	}
	return ""
}

func (s *scanner) quoted() (kind, string) {
	quote, escapes := s.rest[0], false
	for n := 1; n < len(s.rest); n++ {
		switch s.rest[n] {
		case '\\':
			escapes = true
			n++
		case quote:
			literal := s.rest[:n+1]
			s.rest = s.rest[n+1:]
			if escapes {
				return quoted, unescape(literal)
			}
			return quoted, literal[1:n]
		}
	}
	s.err = errCut
	return broken, ""
}

// unescape reads a string of JSON or Python. What is no escape stays as it is.
func unescape(literal string) string {
	text, err := jsontext.AppendUnquote(nil, literal)
	if err == nil {
		return string(text)
	}
	var out strings.Builder
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		char, _, tail, err := strconv.UnquoteChar(rest, literal[0])
		if err != nil {
			char, tail = '\\', rest[1:]
		}
		out.WriteRune(char)
		rest = tail
	}
	return out.String()
}
