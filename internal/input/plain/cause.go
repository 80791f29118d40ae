package plain

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"al.essio.dev/pkg/shellescape"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// cause adds to a refusal what in the text may have led to it.
func (g *grid) cause(f *file.File, s *syntax, maze string, refusal *solver.Error) string {
	cause, badSymbol := g.blankCause(refusal), refusal.Code == solver.BadSymbol
	if cause == "" && (g.ragged || refusal.Row == 1 || refusal.Code == solver.ManyStarts) {
		cause = g.titleCause(maze, s)
	}
	switch {
	case g.ragged && g.separated && cause == "" && !s.blanks:
		return blankAdvice
	case badSymbol && !g.separated && !s.ascii[' '] && strings.Contains(maze, " ") && cause == "":
		return "; if a space is floor, add it to the rules, as --with " + shellescape.Quote("floor="+g.rules.Floor+" ") + " does"
	case badSymbol && !g.separated && f.Tiles != nil:
		return cause + "; --tiles needs separators between cells, so name these symbols in the rules, as --with wall=X does"
	case badSymbol && g.separated && (cause == "" || !g.ragged):
		return cause + f.AdviseCells(maze, &g.unknown, g.rules)
	}
	return cause
}

func (g *grid) cellFault(f *file.File, s *syntax, maze string) *job.Fault {
	cause := g.titleCause(maze, s)
	if g.badCell.empty {
		reason := fmt.Sprintf("cell %d is empty", g.badCell.column)
		return job.NewFault(solver.BadShape, reason, "%s%s", reason, cmp.Or(cause, blankAdvice))
	}
	if cause == "" || !g.ragged {
		cause += f.AdviseCells(maze, &g.unknown, g.rules)
	}
	return job.NewFault(solver.BadSymbol, g.unknown.String(), "cell %d holds %s%s", g.badCell.column, f.NoSymbol(g.unknown.Tokens[0]), cause)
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
	if g.headed() || g.indexed || s.resemblesRow(g.first.text, 0) && g.unknown.Empty() {
		return ""
	}
	_, rest, _ := strings.Cut(maze, "\n")
	restIsValid := g.rules.Solver.Check(rest) == nil
	last := maze[strings.LastIndexByte(maze, '\n')+1:]
	lastWidth := utf8.RuneCountInString(last)
	standsAlone := g.blankLine > 0 && g.rows <= maxTitleLines && (g.rows == 1 || !g.separated || g.ragged)
	switch {
	case g.separated && (restIsValid && g.firstWidth == lastWidth || g.first.emptyCells > 0 && g.firstWidth == lastWidth-1):
		return fmt.Sprintf("; if line %d names the columns, give --first-row header", g.first.number)
	case restIsValid || standsAlone || g.firstWidth != lastWidth || g.unknown.Empty() && s.resemblesRow(last, 0):
		return fmt.Sprintf(`; if line %d is a title, remove it or put an "N M" header under it`, g.first.number)
	}
	return ""
}
