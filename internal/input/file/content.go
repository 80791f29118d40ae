package file

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const bufferBytes = 64 << 10

// Content is what a file holds. A decoder reads either its Bytes or its Text.
type Content struct {
	Bytes *bufio.Reader // with gzip undone
	Disk  *os.File      // the same bytes, if they lie on a disk as they are

	// Stalled, if set, is called whenever a pipe has been silent for a moment.
	// The read that waits for the pipe does not return before it has.
	Stalled func()

	symbols string // of the rules, which are never a fence
	text    *bufio.Reader
}

// open starts to read a file or a pipe.
func open(raw io.Reader, symbols string) (*Content, error) {
	c := &Content{symbols: symbols}
	if disk, ok := raw.(*os.File); ok && isRegular(disk.Stat()) {
		c.Disk = disk
	} else {
		raw = pipe{raw, c}
	}
	c.Bytes = bufio.NewReaderSize(raw, bufferBytes)
	if c.HasMagic("\x1f\x8b") {
		unpacked, err := gzip.NewReader(c.Bytes)
		if err != nil {
			return nil, fmt.Errorf("the gzip data is damaged: %w", err)
		}
		c.Bytes, c.Disk = bufio.NewReaderSize(unpacked, bufferBytes), nil
	}
	return c, nil
}

func isRegular(info os.FileInfo, err error) bool { return err == nil && info.Mode().IsRegular() }

// TextContent returns content that needs no decoding.
func TextContent(text []byte) *Content {
	return &Content{text: bufio.NewReaderSize(bytes.NewReader(text), min(len(text), bufferBytes))}
}

// HasMagic reports whether the bytes start with some others. It waits for no
// more of them than it takes to tell.
func (c *Content) HasMagic(magic string) bool {
	for n := 1; n <= len(magic); n++ {
		if start, _ := c.Bytes.Peek(n); string(start) != magic[:n] { // an error comes up again when read
			return false
		}
	}
	return true
}

// Text returns the content as UTF-8 with plain newlines, and without a Markdown fence around it.
func (c *Content) Text() *bufio.Reader {
	if c.text != nil {
		return c.text
	}
	decoded := transform.NewReader(c.Bytes, unicode.BOMOverride(transform.Nop))
	c.text = bufio.NewReaderSize(&lineEnds{in: eager{decoded, c.Bytes}}, c.Bytes.Size())
	for _, fence := range []string{"```", "~~~"} {
		if !strings.Contains(c.symbols, fence[:1]) && c.StartsWith(fence) {
			c.text = bufio.NewReaderSize(&unfenced{in: c.text, fence: []byte(fence)}, c.Bytes.Size())
		}
	}
	return c.text
}

// Tidy returns text from inside a job as Text would.
func Tidy(text, symbols string) string {
	if !strings.ContainsAny(text, "\r`~") {
		return text
	}
	c := Content{Bytes: bufio.NewReader(strings.NewReader(text)), symbols: symbols}
	var tidy strings.Builder
	_, _ = c.Text().WriteTo(&tidy) // neither can fail
	return tidy.String()
}

// patience is how long a pipe may be silent before it counts as stalled.
const patience = 100 * time.Millisecond

type pipe struct {
	in      io.Reader
	content *Content
}

func (p pipe) Read(out []byte) (int, error) {
	stalled := p.content.Stalled
	if stalled == nil {
		return p.in.Read(out)
	}
	done := make(chan struct{})
	timer := time.AfterFunc(patience, func() {
		defer close(done)
		stalled()
	})
	n, err := p.in.Read(out)
	if !timer.Stop() {
		<-done
	}
	return n, err
}
