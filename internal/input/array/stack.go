package array

import (
	"bufio"
	"io"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
)

// MayBePicture reports whether RefusePicture has an error for a file.
func MayBePicture(f *file.File) bool { return RefusePicture(f) != nil }

// RefusePicture holds an array of three dimensions, printed or in JSON, to the
// rule for stacks. It goes by the start of the file: mazes of several sizes are no picture.
func RefusePicture(f *file.File) error {
	if !f.StartsWith("[[[") && !f.StartsWith("array([[[") && !f.StartsWith("tensor([[[") {
		return nil
	}
	s := scanner{rest: firstArray(f.Ahead())}
	s.next()
	var height, width int
	for next, _ := s.next(); next == opening; next, _ = s.next() {
		rows := 0
		for next, _ = s.next(); next == opening; next, _ = s.next() {
			switch cells := s.countCells(); {
			case cells < 0: // the end of what can be seen
			case width > 0 && cells != width:
				return nil
			default:
				rows, width = rows+1, cells
			}
		}
		if height > 0 && rows != height && next == closing {
			return nil
		}
		height = max(height, rows)
	}
	if width == 0 {
		return nil
	}
	return f.CheckStack(height, width)
}

// firstArray reads no further than the bracket that closes the first, so that it does not wait for a pipe.
func firstArray(text io.Reader) string {
	var array strings.Builder
	in := bufio.NewReader(text)
	for depth := 0; ; {
		piece, err := in.ReadString(']')
		array.WriteString(piece)
		if depth += strings.Count(piece, "[") - 1; depth <= 0 || err != nil {
			return array.String()
		}
	}
}

// countCells reads single cells up to a closing bracket. It returns -1 if something else comes.
func (s *scanner) countCells() (cells int) {
	for {
		switch next, _ := s.next(); {
		case next == closing:
			return cells
		case next != bare && next != quoted:
			return -1
		}
		cells++
	}
}
