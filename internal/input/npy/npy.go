// Package npy reads NumPy's .npy files: a maze, or a stack of them.
package npy

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"codeberg.org/sbinet/npyio/npy"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/solver"
)

// Is reports whether a file starts as NumPy's do.
func Is(f *file.File) bool { return f.HasMagic(string(npy.Magic[:])) }

// Read reads every array that was saved to a file.
func Read(f *file.File) error {
	for Is(f) {
		if err := readArray(f); err != nil {
			return err
		}
	}
	switch _, err := f.Bytes.Peek(1); {
	case err == nil:
		return errors.New("more data follows than the array's shape has room for")
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

// A header describes an array.
type header struct {
	mazes, height, width int
	fortran              bool
	dtype
}

func readArray(f *file.File) error {
	rules, err := f.NeedRules()
	if err != nil {
		return err
	}
	h, err := readHeader(f)
	if err != nil {
		return err
	}
	data := f.Bytes
	if h.fortran {
		if data, err = h.reorder(data); err != nil {
			return err
		}
	}
	cells := cellReader{dtype: h.dtype, in: data, grid: tiles.Grid{Lookup: f.Tiles.Under(&rules.Rules)}}
	for n := 1; n <= h.mazes; n++ {
		if err := cells.read(h.height, h.width); errors.Is(err, io.EOF) {
			return fmt.Errorf("it ends in maze %d of %d; is the file cut short?", n, h.mazes)
		} else if err != nil {
			return err
		}
		maze, fault := f.MazeOf(&cells.grid, rules, file.Stated)
		if err := f.EmitMaze(maze, f.Locate(fault, 0, 0)); err != nil {
			return err
		}
	}
	return nil
}

// maxHeaderBytes is checked here, as the library allocates whatever a header claims.
const maxHeaderBytes = 64 << 10

func readHeader(f *file.File) (h header, err error) {
	defer file.Recover(&err)
	if start, _ := f.Bytes.Peek(12); len(start) == 12 && (start[6] == 2 || start[6] == 3) {
		start[6] = 2 // the library knows no version 3, which differs only in the names of fields
		if binary.LittleEndian.Uint32(start[8:]) > maxHeaderBytes {
			return h, file.TooLarge("its header is past the limit of %d bytes", maxHeaderBytes)
		}
	}
	if start, _ := f.Bytes.Peek(10); len(start) == 10 && start[6] == 1 {
		whole, _ := f.Bytes.Peek(10 + int(binary.LittleEndian.Uint16(start[8:]))) // the library reports one that is cut short
		dropLongMarks(whole)
	}
	r, err := npy.NewReader(f.Bytes)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return h, errors.New("it ends in its header; is the file cut short?")
	} else if err != nil {
		return h, fmt.Errorf("its header is damaged: %w", err)
	}
	if h.dtype, err = parseDtype(r.Header.Descr.Type); err != nil {
		return h, err
	}
	h.fortran = r.Header.Descr.Fortran
	switch shape := r.Header.Descr.Shape; {
	case len(shape) == 1 && f.Width != 0:
		h.mazes, h.height, h.width = 1, 1, shape[0]
	case len(shape) == 1:
		return h, fmt.Errorf("its shape is %v, and a maze has two dimensions; cut it into rows with --width N or --width square", shape)
	case len(shape) == 2:
		h.mazes, h.height, h.width = 1, shape[0], shape[1]
	case len(shape) == 3:
		h.mazes, h.height, h.width = shape[0], shape[1], shape[2]
		if err := f.CheckStack(h.height, h.width); err != nil {
			return h, err
		}
	default:
		return h, fmt.Errorf("its shape is %v; a maze has two dimensions, and a stack of them three", shape)
	}
	if min(h.mazes, h.height, h.width) < 1 {
		return h, fmt.Errorf("its shape %v has no cells", r.Header.Descr.Shape)
	}
	if h.height > solver.MaxCells/h.width {
		return h, file.ErrTooManyCells
	}
	return h, nil
}

// dropLongMarks blanks the L that Python 2 put after the numbers of a shape,
// which the library does not know.
func dropLongMarks(start []byte) {
	_, shape, _ := bytes.Cut(start, []byte("'shape': ("))
	shape, _, _ = bytes.Cut(shape, []byte(")"))
	for i := range shape {
		if shape[i] == 'L' {
			shape[i] = ' '
		}
	}
}

// reorder returns the cells of an array in Fortran order row by row. The first
// maze ends only where the array does, so all of it must be held.
func (h header) reorder(in io.Reader) (*bufio.Reader, error) {
	cells := h.height * h.width
	if h.mazes > file.MaxBytes/h.size/cells {
		return nil, file.TooLarge("in Fortran order, an array has a limit of %d bytes; save numpy.ascontiguousarray of it", file.MaxBytes)
	}
	size := h.mazes * cells * h.size
	data, err := file.ReadAll(io.LimitReader(in, int64(size)))
	if err != nil {
		return nil, err
	}
	if len(data) < size {
		return nil, fmt.Errorf("it has %d of its %d bytes of cells; is the file cut short?", len(data), size)
	}
	ordered := make([]byte, 0, size)
	for i := range h.mazes * cells {
		maze, row, column := i/cells, i%cells/h.width, i%h.width
		ordered = append(ordered, data[((column*h.height+row)*h.mazes+maze)*h.size:][:h.size]...)
	}
	return bufio.NewReader(bytes.NewReader(ordered)), nil
}
