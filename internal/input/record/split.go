package record

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A splitter cuts a stream of JSON into its top-level values, or the elements
// of an array of jobs. It only matches brackets, so that it can find the next
// job after a broken one, which a decoder cannot.
type splitter struct {
	in           *bufio.Reader
	line, column int
	value        []byte
	tooLong      bool
	err          error // why the stream ended early
}

// ReadJSON reads jobs, arrays of rows, and arrays of either or of mazes as strings.
func ReadJSON(f *file.File) error {
	p := parser{Reader: NewReader(f)}
	s := splitter{in: f.Text(), line: 1, column: 1}
	openArray := 0 // the line on which an array of jobs began
	for {
		first, ok := s.skipGaps()
		line, column := s.line, s.column
		switch {
		case !ok && s.err != nil:
			return f.Refuse(line, file.CutShort(s.err))
		case !ok && openArray > 0:
			return f.Refuse(openArray, job.NewFault(job.BadJob, "", "the array of jobs is never closed; is the file cut short?").Cutting())
		case !ok:
			return nil
		case first == ']' && openArray > 0:
			openArray = 0
			s.take(1)
			continue
		case first == '[' && openArray == 0 && s.startsJobs(f):
			openArray = line
			s.take(1)
			first, _ = s.skipGaps()
			p.stringsAreMazes = first == '"'
			continue
		}

		s.scanValue(openArray > 0)
		var err error
		if s.tooLong {
			err = f.Refuse(line, job.NewFault(solver.TooLarge, "", "the job is past the limit of %d bytes of JSON", file.MaxBytes))
		} else {
			err = p.parse(s.value, line, column, s.endsInValue)
		}
		if err != nil {
			return err
		}
	}
}

// endsInValue reports whether the stream has ended in the middle of a line, and of the last value.
func (s *splitter) endsInValue() bool {
	return !bytes.HasSuffix(s.value, []byte("\n")) && !jsontext.Value(s.value).IsValid() && len(s.window()) == 0
}

// window returns the bytes at hand, or none at the end.
func (s *splitter) window() []byte {
	if _, err := s.in.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	window, _ := s.in.Peek(s.in.Buffered())
	return window
}

// take consumes n bytes of the window and returns them.
func (s *splitter) take(n int) []byte {
	taken, _ := s.in.Peek(n)
	if lines := bytes.Count(taken, []byte{'\n'}); lines > 0 {
		s.line, s.column = s.line+lines, n-bytes.LastIndexByte(taken, '\n')
	} else {
		s.column += n
	}
	_, _ = s.in.Discard(n) // just peeked
	return taken
}

func (s *splitter) skipGaps() (next byte, ok bool) {
	for window := s.window(); len(window) > 0; window = s.window() {
		rest := bytes.TrimLeft(window, " \t\r\n,"+file.ByteOrderMark)
		s.take(len(window) - len(rest))
		if len(rest) > 0 {
			return rest[0], true
		}
	}
	return 0, false
}

// startsJobs reports whether the bracket at hand opens an array of jobs, not of rows.
func (s *splitter) startsJobs(f *file.File) bool {
	for n, quoted := 2, false; ; n++ {
		ahead, err := s.in.Peek(n)
		if err != nil {
			return quoted && array.HoldsMany(f, string(ahead)) // a long first string
		}
		if c := ahead[n-1]; c == '"' && ahead[n-2] != '\\' {
			quoted = !quoted
		} else if c == ']' || !quoted && (c == '{' || c == ',') {
			return len(bytes.TrimSpace(ahead[1:])) == 1 && c != ',' || array.HoldsMany(f, string(ahead))
		}
	}
}

// scanValue reads up to the end of the value at hand. Text that starts with no
// bracket runs to the end of its line, or of its element in an array.
func (s *splitter) scanValue(inArray bool) {
	s.value, s.tooLong = s.value[:0], false
	var (
		startColumn     = s.column
		bracketed       = s.window()[0] == '{' || s.window()[0] == '['
		open            []byte // the brackets not yet closed
		quoted, escaped bool
		last            byte // outside strings, and not a space
	)
	for window := s.window(); len(window) > 0; window = s.window() {
		n, opened, ended := 0, 0, false
		for n < len(window) && !ended {
			c := window[n]
			n++
			switch {
			case c == '\n':
				quoted, escaped, window = false, false, window[:n]
				ended = !bracketed
			case quoted:
				quoted, escaped = escaped || c != '"', !escaped && c == '\\'
				if quoted && !escaped && n-opened > shortString {
					text := untilQuote(window[n:])
					n, escaped = n+len(text), (len(text)-len(bytes.TrimRight(text, `\`)))%2 == 1
				}
			case c == ' ' || c == '\t' || c == '\r':
			case !bracketed && inArray && (c == ',' || c == ']'):
				n, ended = n-1, true
			default:
				last = c
				switch c {
				case '"':
					quoted, opened = true, n
				case '{', '[':
					if len(open) < file.MaxBytes {
						open = append(open, c)
					}
				case '}': // also closes any array left open inside it
					open = open[:max(0, bytes.LastIndexByte(open, '{'))]
				case ']':
					open = open[:max(0, len(open)-1)]
				}
				ended = bracketed && len(open) == 0
			}
		}
		atLineEnd := n > 0 && window[n-1] == '\n'
		s.tooLong = s.tooLong || len(s.value)+n > file.MaxBytes
		if s.tooLong {
			s.take(n)
		} else {
			s.value = append(s.value, s.take(n)...)
		}
		if ended || atLineEnd && s.startsNextJob(startColumn, last) {
			return
		}
	}
}

// shortString is about how many bytes are quicker to look at one by one.
const shortString = 24

// untilQuote returns a text up to its first quote or line end.
func untilQuote(text []byte) []byte {
	for _, stop := range []byte{'"', '\n'} {
		if end := bytes.IndexByte(text, stop); end >= 0 {
			text = text[:end]
		}
	}
	return text
}

// startsNextJob reports whether the line at hand starts a job, although the
// value that began in startColumn has not ended.
func (s *splitter) startsNextJob(startColumn int, last byte) bool {
	ahead, _ := s.in.Peek(min(startColumn, 256))
	rest := bytes.TrimLeft(ahead, " \t")
	if len(rest) == 0 || rest[0] != '{' && rest[0] != '[' {
		return false
	}
	if last != ':' && last != '[' && last != ',' {
		return true // no value could follow here
	}
	if rest[0] == '[' {
		return false
	}
	ahead, _ = s.in.Peek(min(s.in.Size(), 4096))
	ahead, _, _ = bytes.Cut(ahead, []byte{'\n'})
	return bytes.Contains(ahead, []byte(`"maze"`))
}
