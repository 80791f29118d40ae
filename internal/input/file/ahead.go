package file

import (
	"bufio"
	"bytes"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// These look at the start of the text, to recognise its format. They consume
// nothing, see at most 64 KiB, and wait for no more of a pipe than they use.

// Ahead returns a reader of the start of the text.
func (c *Content) Ahead() io.Reader { return &ahead{in: c.Text()} }

type ahead struct {
	in     *bufio.Reader
	offset int
}

func (a *ahead) Read(out []byte) (int, error) {
	rest := peekFrom(a.in, a.offset)
	if len(rest) == 0 {
		return 0, io.EOF
	}
	n := copy(out, rest)
	a.offset += n
	return n, nil
}

// peekFrom returns what has been read ahead past an offset, after waiting for at least a byte.
func peekFrom(in *bufio.Reader, offset int) []byte {
	_, _ = in.Peek(offset + 1) // an error comes up again when read
	start, _ := in.Peek(in.Buffered())
	return start[offset:]
}

// Buffered returns what a reader has at hand, after waiting for at least a byte.
func Buffered(in *bufio.Reader) []byte { return peekFrom(in, 0) }

// Solid returns the first n bytes that are not white space, or all if there are fewer.
func (c *Content) Solid(n int) string {
	var solid []byte
	for offset := 0; len(solid) < n; offset++ {
		rest := peekFrom(c.Text(), offset)
		if len(rest) == 0 {
			break
		}
		if bytes.IndexByte([]byte(" \t\n\f"), rest[0]) < 0 {
			solid = append(solid, rest[0])
		}
	}
	return string(solid)
}

// StartsWith reports whether the text starts with a prefix, white space aside.
func (c *Content) StartsWith(prefix string) bool {
	for n := 1; n <= len(prefix); n++ {
		if c.Solid(n) != prefix[:n] {
			return false
		}
	}
	return true
}

// Lines yields the first few lines, blank ones too, with their numbers. The last may be only the start of one.
func (c *Content) Lines(most int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		lines := bufio.NewScanner(c.Ahead())
		lines.Buffer(nil, 2*bufferBytes) // or it would give nothing of a first line that is all there is to see
		for number := 1; number <= most && lines.Scan(); number++ {
			if !yield(number, lines.Text()) {
				return
			}
		}
	}
}

// Keys returns those of the JSON object that starts the text, if one does.
func (c *Content) Keys() map[string]bool {
	if !c.StartsWith(`{"`) {
		return nil
	}
	keys := map[string]bool{}
	decoder := jsontext.NewDecoder(c.Ahead())
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() == '"' {
		var key jsontext.Token
		if key, err = decoder.ReadToken(); err == nil {
			keys[key.String()] = true
			err = decoder.SkipValue()
		}
	}
	return keys
}
