package file

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ByteOrderMark may start a file, and so also lie where two were joined.
const ByteOrderMark = "\uFEFF"

// toUTF8 reads UTF-8, UTF-16 and UTF-32.
func toUTF8(in *bufio.Reader) io.Reader {
	start, _ := in.Peek(4) // a shorter file gives what it has, and an error comes up again when read
	has := func(mark string) bool { return bytes.HasPrefix(start, []byte(mark)) }
	asciiAt := func(i int) bool {
		return len(start) == 4 && start[i] != 0 && start[i+2] != 0 && start[1-i] == 0 && start[3-i] == 0
	}
	switch {
	case has("\xff\xfe\x00\x00") || has("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM).NewDecoder().Reader(in)
	case has("\xff\xfe") || has("\xfe\xff") || asciiAt(0):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(in)
	case asciiAt(1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Reader(in)
	case has(ByteOrderMark):
		_, _ = in.Discard(len(ByteOrderMark)) // just peeked
	}
	return in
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
