package lattice

import (
	"bufio"
	"bytes"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
)

// gaps part tokens and mean nothing: white space, what goes around a coordinate,
// the commas and quotes of a list, and the library's own ends of a target.
const gaps = " \t\n\f(),[]\"'|&"

// maxWord is longer than any token.
const maxWord = 24

// A lexer cuts text into tokens: <NAME>, digits, other words, and the sign ";".
type lexer struct {
	in   *bufio.Reader
	line int
	word []byte
	err  error
}

// prose returns the text up to the next "<", or what is at hand of its line, and the number of that line.
func (l *lexer) prose() (line int, text []byte) {
	if l.err == nil {
		_, l.err = l.in.Peek(1)
	}
	if l.err != nil {
		return l.line, nil
	}
	line, text = l.line, file.Buffered(l.in)
	switch end := bytes.IndexAny(text, "<\n"); {
	case end >= 0 && text[end] == '\n':
		text, l.line = text[:end+1], line+1
	case end >= 0:
		text = text[:end]
	}
	_, _ = l.in.Discard(len(text)) // just peeked
	return line, text
}

// next returns nil at the end. A token is good until the next call.
func (l *lexer) next() []byte {
	for l.word = l.word[:0]; l.err == nil; {
		var b byte
		if b, l.err = l.in.ReadByte(); l.err != nil {
			break
		}
		isGap := strings.IndexByte(gaps, b) >= 0
		if len(l.word) > 0 && (isGap || b == '<' || b == ';') {
			_ = l.in.UnreadByte() // just read
			break
		}
		if b == '\n' {
			l.line++
		}
		if !isGap && len(l.word) < maxWord {
			l.word = append(l.word, b)
		}
		if b == '>' || b == ';' {
			break
		}
	}
	if len(l.word) == 0 {
		return nil
	}
	return l.word
}
