// Package pixels reads a maze that is saved as a PNG. A pixel, or the middle of
// a block of them, is a cell, and its colour is the cell's token.
package pixels

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image/png"
	"io"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// maxPixels is 8192×8192. Decoded, each takes from one byte to eight.
const maxPixels = 1 << 26

// Is reports whether a file starts as a PNG does.
func Is(f *file.File) bool { return f.HasMagic("\x89PNG\r\n\x1a\n") }

// Read reads a picture, and any that follow it on a pipe.
func Read(f *file.File) error {
	rules, err := f.NeedRules()
	for err == nil && Is(f) {
		var p *picture
		if p, err = decode(f); err == nil {
			maze, fault := p.maze(f, rules)
			err = f.EmitMaze(maze, f.Locate(fault, 0, 0))
		}
	}
	return err
}

var errCut = errors.New("it ends too soon; is the file cut short?")

func decode(f *file.File) (*picture, error) {
	start, _ := f.Bytes.Peek(24) // the decoder reports a header that is cut short or missing
	if len(start) == 24 && string(start[12:16]) == "IHDR" {
		if err := checkSize(uint64(binary.BigEndian.Uint32(start[16:])), uint64(binary.BigEndian.Uint32(start[20:])), f.Cell); err != nil {
			return nil, err
		}
	}
	decoded, err := png.Decode(f.Bytes)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCut
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return newPicture(decoded), nil
}

func checkSize(width, height uint64, cell int) error {
	switch side := uint64(max(cell, 1)); {
	case width*height > maxPixels:
		return file.TooLarge("its %d by %d pixels are past the limit of %d", width, height, maxPixels)
	case (width/side)*(height/side) > solver.MaxCells:
		return file.TooLarge("its %d by %d pixels are past the limit of %d cells; if a cell is N pixels wide, give --cell N", width, height, solver.MaxCells)
	}
	return nil
}

// maze returns the cells of a picture, and what is wrong with them if anything is.
func (p *picture) maze(f *file.File, rules *job.Rules) (string, *job.Fault) {
	side := cmp.Or(f.Cell, 1)
	if p.width%side != 0 || p.height%side != 0 {
		return "", file.FaultOf(file.BadShape("--cell %d does not divide its %d by %d pixels", side, p.width, p.height))
	}
	if f.Cell == 0 {
		side = p.enlargement() // it is read even so, which tells what --tiles matches
	}
	colours := newPalette(f.Tiles, rules)
	var text strings.Builder
	text.Grow(p.height / side * (p.width/side + 1))
	for top := 0; top < p.height && !colours.unknown.Overflow; top += side {
		if top > 0 {
			text.WriteByte('\n')
		}
		for left := 0; left < p.width; left += side {
			symbol := colours.cell(p.at(left+side/2, top+side/2), top/side, left/side)
			if side > 1 && !colours.isWall(symbol) && p.hasWallOnEdge(left, top, side, colours) {
				return "", file.FaultOf(file.BadShape("under --cell %d, the block at row %d, column %d has wall on its edge and none in its middle, "+
					"so a wall would be lost; give a --cell that is no wider than the walls", side, top/side+1, left/side+1))
			}
			text.WriteRune(symbol)
		}
	}
	if o := f.Options; o.Cell == 0 && side > 1 {
		o.Cell = side
		return "", file.FaultOf(file.BadShape("it is made of blocks of %d by %[1]d pixels; if each pixel is a cell even so, give --cell 1%s", side, f.Advice("if each block is", o)))
	}
	if !colours.unknown.Empty() {
		return "", colours.fault(f, rules)
	}
	maze, refusal := f.Check(text.String(), rules, file.Stated)
	switch {
	case refusal == nil:
		return maze, nil
	case refusal.Code == solver.NoStart:
		refusal.Reason = "no pixel is a start; give a colour that symbol in --tiles, or give places with --with start_at=ROW,COLUMN --with exit_at=ROW,COLUMN"
	}
	return maze, &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
}

func (p *picture) hasWallOnEdge(left, top, side int, colours *palette) bool {
	isWall := func(x, y int) bool { return colours.isWall(colours.symbol(p.at(left+x, top+y))) }
	for i := range side {
		if isWall(i, 0) || isWall(i, side-1) || isWall(0, i) || isWall(side-1, i) {
			return true
		}
	}
	return false
}
