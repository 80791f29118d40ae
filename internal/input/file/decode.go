package file

import (
	"bufio"
	"bytes"
	"io"
	"strings"
)

// ByteOrderMark may start a file, and so also lie where two were joined.
const ByteOrderMark = "\uFEFF"

// An eager reader gives all that it can without waiting for its source. The
// decoder alone gives 4 KiB at a time, which is less than many mazes.
type eager struct {
	in     io.Reader
	source *bufio.Reader // of in
}

func (e eager) Read(out []byte) (n int, err error) {
	for more := true; more; more = err == nil && n < len(out) && e.source.Buffered() > 0 {
		var read int
		read, err = e.in.Read(out[n:])
		n += read
	}
	return n, err
}

// lineEnds turns CR, CR LF and the CR CR LF of a twice-converted file into LF.
// Text with no CR passes through uncopied.
type lineEnds struct {
	in        io.Reader
	converted bytes.Buffer
	returns   int // the run of CRs that came last, whose meaning the next byte decides
	err       error
}

func (l *lineEnds) Read(out []byte) (int, error) {
	for l.converted.Len() == 0 && l.err == nil {
		var n int
		n, l.err = l.in.Read(out)
		if l.returns == 0 && bytes.IndexByte(out[:n], '\r') < 0 {
			return n, l.err
		}
		l.convert(out[:n])
	}
	if l.converted.Len() == 0 {
		return 0, l.err
	}
	return l.converted.Read(out)
}

func (l *lineEnds) convert(text []byte) {
	for len(text) > 0 {
		plain, rest, found := bytes.Cut(text, []byte{'\r'})
		if len(plain) > 0 {
			l.endRun(plain[0])
			l.converted.Write(plain)
		}
		if found {
			l.returns = min(l.returns+1, bufferBytes) // more blank lines only cost memory
		}
		text = rest
	}
	if l.err != nil {
		l.endRun(0)
	}
}

func (l *lineEnds) endRun(next byte) {
	if next != '\n' {
		l.converted.WriteString(strings.Repeat("\n", l.returns))
	}
	l.returns = 0
}

// unfenced blanks the lines of a Markdown fence, so that the others keep their numbers.
type unfenced struct {
	in      *bufio.Reader
	fence   []byte
	rest    []byte
	midLine bool
	err     error
}

func (u *unfenced) Read(out []byte) (int, error) {
	if len(u.rest) == 0 && u.err == nil {
		u.readLine()
	}
	if len(u.rest) == 0 {
		return 0, u.err
	}
	n := copy(out, u.rest)
	u.rest = u.rest[n:]
	return n, nil
}

func (u *unfenced) readLine() {
	u.rest, u.err = u.in.ReadSlice('\n')
	if !u.midLine && bytes.HasPrefix(bytes.TrimSpace(u.rest), u.fence) {
		u.rest = []byte{'\n'}
	}
	u.midLine = u.err == bufio.ErrBufferFull //nolint:errorlint // bufio does not wrap it
	if u.midLine {
		u.err = nil
	}
}
