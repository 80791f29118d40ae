package file

import (
	"errors"
	"fmt"

	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// MazeOf returns the maze in a grid, and what is wrong with it if anything is.
func (f *File) MazeOf(g *tiles.Grid, rules *job.Rules, shape Shape) (string, *job.Fault) {
	if g.TooLarge() {
		return "", FaultOf(ErrTooManyCells)
	}
	maze, refusal := f.Check(g.Maze(), rules, shape)
	switch {
	case !g.Unknown.Empty():
		return maze, job.NewFault(solver.BadSymbol, g.Unknown.String(), "row %d, column %d holds %s%s",
			g.Row, g.Column, f.NoSymbol(g.Unknown.Tokens[0]), f.AdviseCells(maze, &g.Unknown, rules))
	case refusal == nil:
		return maze, nil
	case refusal.Code == solver.BadSymbol:
		refusal.Reason += f.AdviseCells(maze, &g.Unknown, rules)
	}
	return maze, &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
}

// NoSymbol says why a cell's token was not read.
func (f *File) NoSymbol(token string) string {
	switch meant := f.Tiles.Misspelt(token, 0); {
	case meant != "":
		return fmt.Sprintf("%.40q, which --tiles spells %.40q", token, meant)
	case len(token) == 1 && tiles.IsNumber(token):
		return token + ", which has no entry in --tiles and is the symbol of another number"
	}
	return fmt.Sprintf("%.20q, which is not one symbol", token)
}

// ErrTooManyCells is the error for a maze that is past the limit.
var ErrTooManyCells = TooLarge("the maze is past the limit of %d cells", solver.MaxCells)

// BadShape returns the error for cells that are not laid out as they must be.
func BadShape(format string, args ...any) *solver.Error {
	return &solver.Error{Code: solver.BadShape, Reason: fmt.Sprintf(format, args...)}
}

// CutShort returns the fault that stands for the rest of a text, after a read has failed.
func CutShort(err error) *job.Fault {
	return job.NewFault(job.BadJob, "", "the rest cannot be read: %v", err).Cutting()
}

// FaultOf returns the fault of a job that an error kept from being read.
func FaultOf(err error) *job.Fault {
	code := job.BadJob
	if refusal, ok := errors.AsType[*solver.Error](err); ok {
		code = refusal.Code
	}
	return job.NewFault(code, err.Error(), "%v", err)
}
