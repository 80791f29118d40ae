package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
)

// The limits on a row. encoding/csv keeps several copies of one, and some forty
// bytes for each of its cells.
const maxRowBytes, maxSeparators = 64 << 20, 1 << 22

// A feed hands encoding/csv no text past the row at hand, so that it can
// measure that row, and skip the rest of one that is too long.
type feed struct {
	in        *bufio.Reader
	separator byte
	lines     int // that have ended

	rowLine, bytes, separators int // of the row at hand
	ended                      bool
	row                        []byte // only among tabs
	quoted, atLineEnd          bool
}

func (f *feed) startRow() {
	f.rowLine, f.bytes, f.separators, f.quoted, f.row = f.lines+1, 0, 0, false, f.row[:0]
}

func (f *feed) passedLimit() bool { return f.bytes > maxRowBytes || f.separators > maxSeparators }

var errLongRow = file.TooLarge("the row is past the limit of %d bytes or %d separators", maxRowBytes, maxSeparators)

func (f *feed) Read(out []byte) (int, error) {
	if f.passedLimit() {
		return 0, errLongRow
	}
	piece, err := f.next(len(out))
	if f.separator == '\t' {
		f.row = append(f.row, piece...)
	}
	return copy(out, piece), err
}

// ranOut reports whether the text ended inside the row's quotes.
func (f *feed) ranOut() bool { return f.ended && f.quoted && f.lines >= f.rowLine }

// unquotedRows reads the lines of a row again with its quotes as text, since
// most programs that write tabs quote nothing.
func (f *feed) unquotedRows(emit func(line int, cells []string) error) error {
	for f.quoted = false; !f.atLineEnd && !f.ended && !f.passedLimit(); f.quoted = false {
		piece, _ := f.next(f.in.Size()) // an error comes up again when read
		f.row = append(f.row, piece...)
	}
	for i, line := range strings.Split(string(f.row), "\n") {
		if line == "" {
			continue
		}
		if err := emit(f.rowLine+i, strings.Split(line, "\t")); err != nil {
			return err
		}
	}
	return nil
}

// next takes some bytes, up to the next place at which the row could end.
func (f *feed) next(most int) ([]byte, error) {
	if _, err := f.in.Peek(1); err != nil {
		f.ended = true
		return nil, err
	}
	piece, _ := f.in.Peek(min(most, f.in.Buffered()))
	from := 0
	if f.quoted { // it cannot end before the next quote
		if from = bytes.IndexByte(piece, '"'); from < 0 {
			from = len(piece)
		}
	}
	if end := bytes.IndexByte(piece[from:], '\n'); end >= 0 {
		piece = piece[:from+end+1]
	}
	_, _ = f.in.Discard(len(piece)) // just peeked
	f.lines += bytes.Count(piece, []byte{'\n'})
	f.bytes += len(piece)
	f.separators += bytes.Count(piece, []byte{f.separator})
	f.quoted = f.quoted != (bytes.Count(piece, []byte{'"'})%2 == 1)
	f.atLineEnd = piece[len(piece)-1] == '\n'
	return piece, nil
}

// skipRow reads to the end of a row that is past the limit, and returns its fault.
func (f *feed) skipRow() *job.Fault {
	var err error
	for err == nil && (f.quoted || !f.atLineEnd) {
		_, err = f.next(f.in.Size())
	}
	fault := file.FaultOf(errLongRow)
	if errors.Is(err, io.EOF) {
		fault.Reason += "; a quote in it is never closed, so it runs to the end of the file"
	} else if f.lines > f.rowLine {
		fault.Reason += fmt.Sprintf("; it runs to line %d", f.lines)
	}
	return fault
}
