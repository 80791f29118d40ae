package plain

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/solver"
)

// maxLineBytes fits a maze of one row in the widest symbols, or in quoted cells.
const maxLineBytes = 4*solver.MaxCells + 1024

// A line is a line that is not blank, without the padding around it.
type line struct {
	text       string
	padding    string // what came before it
	emptyCells int    // that a spreadsheet put before it
	number     int
	afterGap   bool // blank lines come before it
	tooLong    bool // text is only its start
}

func (l *line) indent() int { return utf8.RuneCountInString(l.padding) }

// emptyCells returns how many of them are padding before a line's first cell.
func (s *syntax) emptyCells(text, padding string) int {
	if padding == "" && text[0] != '"' || s.blanks {
		return 0
	}
	n := strings.Count(padding, ",") + strings.Count(padding, ";")
	if strings.Contains(text, "\t") {
		n += strings.Count(padding, "\t")
	}
	for ; len(text) > 2 && text[:2] == `""` && strings.ContainsAny(text[2:3], ",;\t"); text = text[3:] {
		n++
	}
	return n
}

func separators(text string) int {
	return strings.Count(text, ",") + strings.Count(text, ";") + strings.Count(text, "\t")
}

// lines reads lines with a little look-ahead.
type lines struct {
	source *bufio.Reader // nil once it has ended, or if rest is all the text
	rest   string        // whole lines that have been read, and not yet split
	syntax *syntax
	number int
	ahead  []line
	err    error // why source ended early

	cut bool // rest is the start of a line past maxLineBytes

	droppedBlanks bool // some line has had empty cells around it, or nothing else
}

// peek returns the line i places ahead, or nil past the end. The pointer is
// good until the next call of skip.
func (l *lines) peek(i int) *line {
	for gap := false; len(l.ahead) <= i; {
		if l.rest == "" {
			l.fill()
		}
		if l.rest == "" {
			return nil
		}
		text := l.rest
		if end := strings.IndexByte(text, '\n'); end >= 0 {
			text, l.rest = text[:end], text[end+1:]
		} else {
			l.rest = ""
		}
		l.number++
		if l.syntax.collection && l.syntax.isComment(text) {
			text = ""
		}
		whole := text
		text, padding := l.syntax.trim(whole)
		if len(text) < len(whole) && !l.droppedBlanks {
			l.droppedBlanks = separators(whole) > separators(text) && (text == "" || strings.ContainsAny(text, ",;\t"))
		}
		if text != "" {
			l.ahead = append(l.ahead, line{text, padding, l.syntax.emptyCells(text, padding), l.number, gap, l.cut})
		}
		gap = text == ""
	}
	return &l.ahead[i]
}

// skip drops the next n lines, which must have been peeked at.
func (l *lines) skip(n int) {
	if len(l.ahead) > maxTitleLines+n { // too many to move for each line
		l.ahead = l.ahead[n:]
	} else {
		l.ahead = l.ahead[:copy(l.ahead, l.ahead[n:])]
	}
}

// extend adds whole lines to rest until it has size bytes, or one is very long.
func (l *lines) extend(size int) {
	var text strings.Builder
	for l.source != nil && !l.cut && len(l.rest) < size {
		block := l.wholeLines()
		if len(block) == 0 {
			return
		}
		if text.Cap() == 0 {
			room := len(l.rest) + len(block)
			if room < size {
				room = size + l.source.Size()
			}
			text.Grow(room)
			text.WriteString(l.rest)
		}
		text.Write(block)
		l.rest = text.String()
		_, _ = l.source.Discard(len(block)) // just peeked
	}
}

// wholeLines returns those at hand. If there are none, it reads on until there
// is one, or the buffer is full.
func (l *lines) wholeLines() []byte {
	block := file.Buffered(l.source)
	for seen := -1; len(block) > seen && bytes.IndexByte(block[max(seen, 0):], '\n') < 0; {
		seen = len(block)
		_, _ = l.source.Peek(seen + 1) // an error comes up again when read
		block = file.Buffered(l.source)
	}
	return block[:bytes.LastIndexByte(block, '\n')+1]
}

// fill reads more whole lines into rest, with one allocation for many.
func (l *lines) fill() {
	if l.source == nil {
		return
	}
	l.cut = false
	l.extend(1)
	if l.rest == "" {
		l.takeLongLine()
	}
}

// takeLongLine reads a line whose end is not at hand.
func (l *lines) takeLongLine() {
	var long strings.Builder
	for {
		piece, err := l.source.ReadSlice('\n')
		l.cut = l.cut || long.Len()+len(piece) > maxLineBytes
		if !l.cut {
			long.Grow(len(piece)) // doubles, where Write alone would copy far more often
			long.Write(piece)
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil {
			l.source = nil
			if !errors.Is(err, io.EOF) {
				l.err = err
			}
		}
		l.rest = long.String()
		if l.cut {
			l.rest = "(a very long line)"
		}
		return
	}
}
