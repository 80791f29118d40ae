package lattice

import (
	"bufio"
	"strings"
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

// maxProse is how much of a line it takes to tell a note from a maze.
const maxProse = 1 << 10

// prose reads up to the next "<" or the end of a line. It returns that line's number
// and the start of the text, which is good until the next call.
func (l *lexer) prose() (line int, text []byte) {
	for line, l.word = l.line, l.word[:0]; l.err == nil && l.line == line; {
		var b byte
		if b, l.err = l.in.ReadByte(); l.err != nil {
			break
		}
		if b == '<' {
			_ = l.in.UnreadByte() // just read
			break
		}
		if b == '\n' {
			l.line++
		}
		if len(l.word) < maxProse {
			l.word = append(l.word, b)
		}
	}
	return line, l.word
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
