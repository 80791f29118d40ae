package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\uFEFF"
	bufferBytes   = 64 << 10
)

// decode returns a file's text as UTF-8 with plain newlines, whatever its
// compression, encoding and line ends.
func decode(raw io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(raw, bufferBytes)
	if strings.HasPrefix(head(in), "\x1f\x8b") {
		unpacked, err := gzip.NewReader(in)
		if err != nil {
			return nil, fmt.Errorf("the gzip data is damaged: %w", err)
		}
		in = bufio.NewReaderSize(unpacked, bufferBytes)
	}

	var decoder transform.Transformer
	switch start := head(in); {
	case strings.HasPrefix(start, "PK\x03\x04"):
		return nil, errors.New("this is a zip archive or a workbook; unpack it, or save the sheet as CSV")
	case start == "\xff\xfe\x00\x00" || start == "\x00\x00\xfe\xff":
		decoder = utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM).NewDecoder()
	case strings.HasPrefix(start, "\xff\xfe") || strings.HasPrefix(start, "\xfe\xff") || zerosAt(start, 1):
		decoder = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder()
	case zerosAt(start, 0):
		decoder = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case strings.HasPrefix(start, byteOrderMark):
		_, _ = in.Discard(len(byteOrderMark)) // just peeked
	}
	var text io.Reader = in
	if decoder != nil {
		text = transform.NewReader(in, decoder)
	}
	out := bufio.NewReaderSize(&plainNewlines{in: text}, bufferBytes)
	if start := buffered(out); bytes.Count(start[:min(len(start), 512)], []byte{0}) > 8 {
		return nil, errors.New("this is not a text file")
	}
	return out, nil
}

func head(in *bufio.Reader) string {
	start, _ := in.Peek(4) // a shorter file gives what it has, and an error comes up again when read
	return string(start)
}

// buffered returns what has been read ahead, after waiting for at least a byte.
func buffered(in *bufio.Reader) []byte {
	_, _ = in.Peek(1)
	start, _ := in.Peek(in.Buffered())
	return start
}

// zerosAt reports whether four bytes look like two ASCII characters in UTF-16.
func zerosAt(start string, i int) bool {
	return len(start) == 4 && start[i] == 0 && start[i+2] == 0 && start[1-i] != 0 && start[3-i] != 0
}

// plainNewlines turns CR, CR LF and the CR CR LF of a twice-converted file into LF.
type plainNewlines struct {
	in      io.Reader
	buffer  []byte
	rest    []byte // read but not yet converted
	returns int    // the length of the run of CRs just before rest
	err     error
}

func (p *plainNewlines) Read(out []byte) (n int, err error) {
	for n < len(out) {
		switch {
		case len(p.rest) == 0 && (n > 0 || p.err != nil && p.returns == 0):
			if n == 0 {
				return 0, p.err
			}
			return n, nil
		case len(p.rest) == 0 && p.err != nil:
			out[n], p.returns = '\n', 0
			n++
		case len(p.rest) == 0:
			var read int
			if read, p.err = p.in.Read(out); p.returns == 0 && read > 0 && bytes.IndexByte(out[:read], '\r') < 0 {
				return read, nil
			}
			p.buffer = append(p.buffer[:0], out[:read]...)
			p.rest = p.buffer
		case p.rest[0] == '\r':
			p.returns, p.rest = p.returns+1, p.rest[1:]
		case p.returns > 0 && p.rest[0] != '\n':
			out[n], p.returns = '\n', p.returns-1
			n++
		default:
			plain, _, _ := bytes.Cut(p.rest, []byte{'\r'})
			copied := copy(out[n:], plain)
			p.returns, p.rest, n = 0, p.rest[copied:], n+copied
		}
	}
	return n, nil
}

// Brackets alone do not tell: they may be cells, or start a title such as "[Level 1]".
var jsonStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A\s*(?:[\[{]\s*\z|\[\s*(?:"|\{\s*(?:["'}]|\z)|\[\s*["\d]|\]\s*\z)|\{\s*(?:["']\w+["']\s*:|\}\s*\z))|(?m:^\s*\{\s*"\w+"\s*:)`)
})

func isJSON(name string, text *bufio.Reader) bool {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".json", ".jsonl", ".ndjson":
		return true
	}
	start := buffered(text)
	if bytes.ContainsAny(start, "[{") || len(bytes.TrimSpace(start)) == 0 {
		_, _ = text.Peek(12) // a pipe may have delivered too little to tell
		start = buffered(text)
	}
	return bytes.ContainsAny(start, "[{") && jsonStart().Match(start[:min(len(start), 4096)])
}
