package plain

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// finish returns the maze, and what is wrong with it if anything is.
func (g *grid) finish(f *file.File, s *syntax) (string, *job.Fault) {
	switch {
	case g.promisesTooMuch():
		return "", f.Locate(job.NewFault(solver.TooLarge, g.header.text,
			"the header %.60q is past the limit of %d cells", g.header.text, solver.MaxCells), g.header.number, 0)
	case g.tooLarge:
		return "", f.Locate(job.NewFault(solver.TooLarge, fmt.Sprint(g.rows, g.cells), "%v", file.ErrTooManyCells), g.first.number, 0)
	case g.valid != "" && g.rows == g.height:
		return g.valid, nil
	}
	maze := g.valid + g.text.String()
	if bad := g.badCell; bad.line > 0 {
		return maze, f.Locate(g.cellFault(f, s, maze), bad.line, bad.column)
	}
	if reason, line := g.headerFault(); reason != "" {
		return maze, f.Locate(job.NewFault(solver.BadShape, fmt.Sprint(g.height, g.width), "%s", reason), line, 0)
	}

	maze, refusal := f.Check(maze, g.rules)
	if refusal == nil {
		return maze, nil
	}
	if _, rest, _ := strings.Cut(maze, "\n"); g.numbered && g.rules.Solver.Check(rest) == nil {
		return rest, nil
	}
	fault := &job.Fault{Code: refusal.Code, Reason: refusal.Reason + g.cause(f, s, maze, refusal)}
	if refusal.Row == 0 || refusal.Row > g.rows {
		return maze, f.Locate(fault, g.first.number, 0)
	}
	number, indent := g.place(refusal.Row)
	return maze, f.Locate(fault, number, indent+refusal.Column)
}

// cause adds to a refusal what in the text may have led to it.
func (g *grid) cause(f *file.File, s *syntax, maze string, refusal *solver.Error) string {
	cause, badSymbol := g.blankCause(refusal), refusal.Code == solver.BadSymbol
	if cause == "" && (g.ragged || refusal.Row == 1 || refusal.Code == solver.ManyStarts) {
		cause = g.titleCause(maze, s)
	}
	switch {
	case badSymbol && !g.separated && f.Tiles != nil:
		return cause + "; --tiles needs separators between cells, so name these symbols in the rules, as --with wall=X does"
	case badSymbol && g.separated && cause == "":
		return f.AdviseTiles(maze, nil, g.rules)
	}
	return cause
}

func (g *grid) cellFault(f *file.File, s *syntax, maze string) *job.Fault {
	cause := g.titleCause(maze, s)
	if g.badCell.empty {
		reason := fmt.Sprintf("cell %d is empty", g.badCell.column)
		return job.NewFault(solver.BadShape, reason, "%s%s", reason, cause)
	}
	return job.NewFault(solver.BadSymbol, g.unknown.String(), "cell %d holds %.20q, which is not one symbol%s",
		g.badCell.column, g.unknown[0], cmp.Or(cause, f.AdviseTiles(maze, g.unknown, g.rules)))
}

// blankCause adds to the reason of a bare grid that may be half of a maze.
func (g *grid) blankCause(refusal *solver.Error) string {
	if g.headed() || g.blankLine == 0 || refusal.Code != solver.NoStart && refusal.Code != solver.BadPortal {
		return ""
	}
	return fmt.Sprintf(`; line %d is blank, which ends a maze unless it has an "N M" header`, g.blankLine)
}

// titleCause adds to the reason of a bare grid whose first line may be no row.
func (g *grid) titleCause(maze string, s *syntax) string {
	if g.headed() || g.indexed || s.resemblesRow(g.first.text, 0) && len(g.unknown) == 0 {
		return ""
	}
	_, rest, _ := strings.Cut(maze, "\n")
	restIsValid := g.rules.Solver.Check(rest) == nil
	last := maze[strings.LastIndexByte(maze, '\n')+1:]
	lastWidth := utf8.RuneCountInString(last)
	standsAlone := g.blankLine > 0 && g.rows <= maxTitleLines && (g.rows == 1 || !g.separated || g.ragged)
	switch {
	case restIsValid && g.separated && g.firstWidth == lastWidth:
		return fmt.Sprintf("; if line %d names the columns, remove it", g.first.number)
	case restIsValid || standsAlone || g.firstWidth != lastWidth || len(g.unknown) == 0 && s.resemblesRow(last, 0):
		return fmt.Sprintf(`; if line %d is a title, remove it or put an "N M" header under it`, g.first.number)
	}
	return ""
}

// headerFault says how the rows differ from what the header promised.
func (g *grid) headerFault() (reason string, line int) {
	switch {
	case !g.headed() || g.rows == g.height && g.rows > 0 && g.misfit.row == 0:
		return "", 0
	case g.rows == g.width && g.firstWidth == g.height && !g.ragged && g.rows > 0:
		return fmt.Sprintf("the header says %d rows of %d cells, but the maze is %d by %d; the numbers look swapped, as rows come first",
			g.height, g.width, g.rows, g.firstWidth), g.header.number
	case g.rows == 0:
		return fmt.Sprintf("the header %.60q has no rows under it", g.header.text), g.header.number
	case g.misfit.row > 0 && g.misfit.row <= g.height:
		line, _ = g.place(g.misfit.row)
		return fmt.Sprintf("row %d has length %d, but the header says %d", g.misfit.row, g.misfit.width, g.width), line
	case g.rows < g.height:
		return fmt.Sprintf("a row is missing: the header says %d, but the maze ends after %d", g.height, g.rows), g.header.number
	}
	line, _ = g.place(g.height + 1)
	return fmt.Sprintf("a row too many: the header says %d, but the maze has %d", g.height, g.rows), line
}
