package file

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// Check cuts a maze of one row at Width, and returns it with what the rules
// have against it, if anything.
func (o *Options) Check(maze string, rules *job.Rules) (string, *solver.Error) {
	if o.Width != 0 && maze != "" && !strings.Contains(maze, "\n") {
		cells := utf8.RuneCountInString(maze)
		width := o.Width
		if width == Square {
			width = SideOf(cells)
		}
		switch {
		case width == 0:
			return maze, &solver.Error{Code: solver.BadShape, Reason: fmt.Sprintf("--width square does not fit %d cells", cells)}
		case cells%width != 0:
			return maze, &solver.Error{Code: solver.BadShape, Reason: fmt.Sprintf("--width %d does not divide %d cells", width, cells)}
		}
		maze = cut(maze, width)
	}
	refusal, _ := errors.AsType[*solver.Error](rules.Solver.Check(maze))
	return maze, refusal
}

// SideOf returns the side of a square of so many cells, or 0 if there is none.
func SideOf(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells {
		return side
	}
	return 0
}

func cut(row string, width int) string {
	var maze strings.Builder
	maze.Grow(len(row) + len(row)/width)
	start, cells := 0, 0
	for i := range row {
		if cells == width {
			maze.WriteString(row[start:i])
			maze.WriteByte('\n')
			start, cells = i, 0
		}
		cells++
	}
	maze.WriteString(row[start:])
	return maze.String()
}

// MazeOf returns the maze in a grid, and what is wrong with it if anything is.
func (f *File) MazeOf(g *tiles.Grid, rules *job.Rules) (string, *job.Fault) {
	if g.TooLarge() {
		return "", FaultOf(ErrTooManyCells)
	}
	maze, refusal := f.Check(g.Maze(), rules)
	switch {
	case g.Unknown != nil:
		return maze, job.NewFault(solver.BadSymbol, g.Unknown.String(), "row %d, column %d holds %.20q, which is not one symbol%s",
			g.Row, g.Column, g.Unknown[0], f.AdviseTiles(maze, g.Unknown, rules))
	case refusal == nil:
		return maze, nil
	case refusal.Code == solver.BadSymbol:
		refusal.Reason += f.AdviseTiles(maze, nil, rules)
	}
	return maze, &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
}

// AdviseTiles returns the end of the reason for a maze of separate cells, some
// of which are no symbols: the unknown tokens, or single ones in the maze.
func (f *File) AdviseTiles(maze string, unknown tiles.List, rules *job.Rules) string {
	var tokens tiles.List
	known := Symbols(rules)
	// Among other numbers, a digit that is a start, an exit or a key is one by chance.
	inNumbers := f.Tiles == nil && (slices.ContainsFunc(unknown, tiles.IsNumber) || strings.Trim(maze, "0123456789\n") == "")
	for _, symbol := range maze {
		byChance := inNumbers && '0' <= symbol && symbol <= '9' && !strings.ContainsRune(rules.Wall+rules.Floor, symbol)
		if symbol != '\n' && symbol != tiles.Unknown && (byChance || !strings.ContainsRune(known, symbol)) {
			tokens.Add(string(symbol))
		}
	}
	tokens.Add(unknown...)
	o := f.Options
	o.Tiles = f.Tiles.Suggest(tokens, &rules.Rules, tiles.Floor(&rules.Rules))
	return f.Advice(fmt.Sprintf("give the tokens %v their symbols (%s), starting from", tokens, tiles.Legend(&rules.Rules)), o)
}

// ErrTooManyCells is the error for a maze that is past the limit.
var ErrTooManyCells = TooLarge("the maze is past the limit of %d cells", solver.MaxCells)

// CutShort returns the fault that stands for the rest of a text, after a read has failed.
func CutShort(err error) *job.Fault {
	return job.NewFault(job.BadJob, "", "the rest cannot be read: %v", err)
}

// FaultOf returns the fault of a job that an error kept from being read.
func FaultOf(err error) *job.Fault {
	code := job.BadJob
	if refusal, ok := errors.AsType[*solver.Error](err); ok {
		code = refusal.Code
	}
	return job.NewFault(code, err.Error(), "%v", err)
}
