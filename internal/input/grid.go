package input

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A grid gathers the rows of one maze, and remembers where they came from.
type grid struct {
	rules         *job.Rules
	header        line // the zero line for a bare grid
	height, width int  // as the header says; a bare grid has its first row's width

	text        strings.Builder
	rows, cells int
	valid       string // the rows of addValid, which text only follows
	separated   bool
	first       line
	origins     []origin
	besideGap   bool // a blank line parts it from other rows
	tooLarge    bool

	firstWidth int
	ragged     bool
	misfit     struct{ row, width int } // the first row that is not as wide as the header says
	badCell    struct {
		row
		line int
	}
}

// An origin places the rows from one on, until the next origin.
type origin struct{ row, line, indent int }

func (g *grid) headed() bool   { return g.header.number > 0 }
func (g *grid) wantsRow() bool { return !g.headed() || g.rows < g.height }

func (g *grid) promisesTooMuch() bool {
	return g.headed() && g.width > 0 && g.height > solver.MaxCells/g.width
}

func (g *grid) add(l *line, r row) {
	if g.rows++; g.rows == 1 {
		g.first, g.firstWidth, g.separated, g.tooLarge = *l, r.width, r.separated, g.promisesTooMuch()
		if !g.headed() {
			g.width = r.width
		}
		if !g.tooLarge {
			g.text.Grow(min(g.height*(len(r.cells)+1), 1<<20)) // a header's word is good for no more
		}
	}
	if g.cells += r.width; g.cells > solver.MaxCells || l.tooLong || g.text.Len() > 5*solver.MaxCells {
		g.tooLarge = true
	}
	if g.tooLarge {
		return
	}

	if g.rows > 1 {
		g.text.WriteByte('\n')
	}
	g.text.WriteString(r.cells)
	g.ragged = g.ragged || r.width != g.firstWidth
	if r.width != g.width && g.misfit.row == 0 {
		g.misfit.row, g.misfit.width = g.rows, r.width
	}
	switch empty, firstEmpty := l.emptyCells(), g.first.emptyCells(); {
	case g.badCell.line > 0:
	case empty > firstEmpty: // its columns do not line up with the first row's
		g.badCell.row, g.badCell.line = row{badCell: empty}, l.number
	case empty < firstEmpty:
		g.badCell.row, g.badCell.line = row{badCell: firstEmpty}, g.first.number
	case r.badCell > 0:
		r.badCell += empty
		g.badCell.row, g.badCell.line = r, l.number
	}
	if number, indent := g.place(g.rows); number != l.number || indent != l.indent() {
		g.origins = append(g.origins, origin{g.rows, l.number, l.indent()})
	}
}

// addValid adds all the rows that the header promised, already checked.
func (g *grid) addValid(maze string, firstLine int) {
	g.rows, g.cells, g.firstWidth, g.first.number, g.valid = g.height, g.height*g.width, g.width, firstLine, maze
}

// place returns the line and the indentation of a row.
func (g *grid) place(row int) (number, indent int) {
	o := origin{1, g.first.number, g.first.indent()}
	for i := len(g.origins) - 1; i >= 0; i-- {
		if g.origins[i].row <= row {
			o = g.origins[i]
			break
		}
	}
	return o.line + row - o.row, o.indent
}

// finish returns the maze, and what is wrong with it if anything is.
func (g *grid) finish(d *document, s *syntax) (string, *job.Fault) {
	switch {
	case g.promisesTooMuch():
		return "", d.locate(job.NewFault(solver.TooLarge, g.header.text,
			"the header %.60q is past the limit of %d cells", g.header.text, solver.MaxCells), g.header.number, 0)
	case g.tooLarge:
		return "", d.locate(job.NewFault(solver.TooLarge, fmt.Sprint(g.rows, g.cells),
			"the maze is past the limit of %d cells", solver.MaxCells), g.first.number, 0)
	}
	if g.valid != "" && g.rows == g.height {
		return g.valid, nil
	}
	maze := g.valid + g.text.String()
	if bad := g.badCell; bad.line > 0 {
		return maze, d.locate(job.NewFault(solver.BadShape, bad.fault(), "%s", bad.fault()), bad.line, bad.badCell)
	}
	if reason, line := g.headerFault(); reason != "" {
		return maze, d.locate(job.NewFault(solver.BadShape, fmt.Sprint(g.height, g.width), "%s", reason), line, 0)
	}

	refusal, refused := errors.AsType[*solver.Error](g.rules.Solver.Check(maze))
	if !refused {
		return maze, nil
	}
	fault := &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
	if !g.headed() {
		fault.Reason += g.likelyCause(maze, refusal, s)
	}
	if refusal.Row == 0 {
		return maze, d.locate(fault, g.first.number, 0)
	}
	number, indent := g.place(refusal.Row)
	return maze, d.locate(fault, number, indent+refusal.Column)
}

// likelyCause adds to the reason of a bare grid, whose ends had to be inferred.
func (g *grid) likelyCause(maze string, refusal *solver.Error, s *syntax) string {
	_, rest, _ := strings.Cut(maze, "\n")
	switch {
	case refusal.Code == solver.NoStart && g.besideGap:
		return "; a blank line ends a maze, unless it has an \"N M\" header"
	case s.resemblesRow(g.first.text, 0) || g.rules.Solver.Check(rest) != nil:
		return ""
	}
	names := 0
	s.fields(g.first.text, func(string) { names++ })
	if second, _, _ := strings.Cut(rest, "\n"); names == utf8.RuneCountInString(second) && strings.ContainsAny(g.first.text, ",;\t") {
		return fmt.Sprintf("; if line %d names the columns, remove it", g.first.number)
	}
	return fmt.Sprintf(`; if line %d is a title, it needs an "N M" header under it`, g.first.number)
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
