package input

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A squareCheck notices a square maze that was written as one row, which is
// valid and mostly has no route. It solves such rows itself, since a submitter
// never sees the answers, so it gives up after a few.
type squareCheck struct{ tries int }

const maxSquareTries = 100

func (s *squareCheck) check(f *file.File, j *job.Job) {
	if strings.Contains(j.Maze, "\n") || j.Fault != nil || f.Width != 0 || s.tries == maxSquareTries {
		return
	}
	side := file.SideOf(utf8.RuneCountInString(j.Maze))
	if side < 3 {
		return
	}
	s.tries++
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	result, err := j.Rules.Solver.Solve(ctx, j.Maze, solver.Options{MemoryLimit: 32 << 20})
	if err == nil && result.Solved {
		return
	}
	s.tries = maxSquareTries
	if err == nil {
		o := f.Options
		o.Width = file.Square
		f.Notice(fmt.Sprintf("%q is one row with no route%s", j.ID, f.Advice(fmt.Sprintf("if it is %d by %d", side, side), o)))
	}
}
