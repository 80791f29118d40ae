package plain

import (
	"fmt"
	"strings"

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
	case g.valid != "" && g.rows == g.height && !g.keysInDoubt:
		return g.valid, nil
	}
	maze := g.valid + g.text.String()
	if bad := g.badCell; bad.line > 0 {
		return maze, f.Locate(g.cellFault(f, s, maze), bad.line, bad.column)
	}
	if pad := f.PadFor(g.rules); pad != "" && g.rows > 0 && g.headed() && g.rows == g.height && g.widest <= g.width {
		maze, _ = file.Pad(maze, pad, g.width) // the header is within the limit
	} else if reason, line := g.headerFault(f); reason != "" {
		return maze, f.Locate(job.NewFault(solver.BadShape, fmt.Sprint(g.height, g.width), "%s", reason), line, 0)
	}

	maze, refusal := f.Check(maze, g.rules, g.shape || file.Shape(g.headed()))
	if g.doubt == headerOrCells {
		_, below, _ := strings.Cut(maze, "\n")
		switch below, belowRefusal := f.Check(below, g.rules, file.Stated); {
		case belowRefusal != nil:
			g.doubt = 0
		case refusal != nil:
			maze, refusal, g.doubt = below, nil, 0
		}
	}
	if reason, line := g.ambiguity(refusal == nil); reason != "" {
		return maze, f.Locate(job.NewFault(solver.BadShape, reason, "%s", reason), line, 0)
	}
	if refusal == nil {
		return maze, nil
	}
	reason, namesPad := strings.CutSuffix(refusal.Reason, f.PadAdvice()) // the text's own cause is the likelier
	if reason += g.cause(f, s, maze, refusal); namesPad {
		reason += f.PadAdvice()
	}
	fault := &job.Fault{Code: refusal.Code, Reason: reason}
	if refusal.Row == 0 || refusal.Row > g.rows {
		return maze, f.Locate(fault, g.first.number, 0)
	}
	number, indent := g.place(refusal.Row)
	return maze, f.Locate(fault, number, indent+refusal.Column)
}

// ambiguity says how else a grid could be read, if it could.
func (g *grid) ambiguity(isValid bool) (reason string, line int) {
	switch {
	case g.doubt != 0:
		return fmt.Sprintf("%.40q could be a header or a row of cells; say which with --first-row header or --first-row cells", g.first.text), g.first.number
	case g.mayBeIndexed && g.rows > 2:
		return "the first column could be cells or the numbers of the rows; if it is cells, remove the header, and else leave its name blank", g.first.number
	case g.shearedLine > 0 && (isValid || !g.ragged):
		return fmt.Sprintf("this row is not indented as line %d is; indent all rows alike or, if a space is a cell, name it in the rules", g.first.number), g.shearedLine
	case !isValid:
	case g.ragged && !g.headed() && isWord(g.first.text) && !strings.ContainsAny(g.first.text, g.rules.Wall+g.rules.Floor):
		return fmt.Sprintf(`%.40q could be a title or a row; put an "N M" header under a title, or over the rows`, g.first.text), g.first.number
	case g.ragged && !g.headed() && g.shape == file.Unstated && g.first.text == "1":
		return `"1" could be a count or a short row; put an "N M" header under a count, or over the rows`, g.first.number
	case g.split:
		return `the blank lines among these rows could part mazes, or be strays in one; remove them, or put an "N M" header over each maze`, g.first.number
	case g.keysInDoubt:
		return fmt.Sprintf("the third number of %.40q may count the keys in hand, which the rules give as %q; say how many with --with start_keys=KEYS",
			g.header.text, g.rules.StartKeys), g.header.number
	}
	return "", 0
}

const blankAdvice = `; if a blank is a cell, give --tiles an entry for it, such as {"": "."}`

// blankFloorFault refuses a valid maze from a sheet whose outer blanks were
// dropped, if it has walls and no floor: the blanks are then likely that.
func (g *grid) blankFloorFault(f *file.File, maze string) *job.Fault {
	if !g.separated || g.headed() || g.indexed || !strings.ContainsAny(maze, g.rules.Wall) || strings.ContainsAny(maze, g.rules.Floor) {
		return nil
	}
	return f.Locate(job.NewFault(solver.BadShape, blankAdvice, "the maze has no floor, and blank cells lie around it%s, and else remove them", blankAdvice), g.first.number, 0)
}

// headerFault says how the rows differ from what the header promised.
func (g *grid) headerFault(f *file.File) (reason string, line int) {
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
		reason = fmt.Sprintf("row %d has length %d, but the header says %d", g.misfit.row, g.misfit.width, g.width)
		if g.widest <= g.width {
			reason += f.PadAdvice()
		}
		return reason, line
	case g.rows < g.height:
		return fmt.Sprintf("a row is missing: the header says %d, but the maze ends after %d", g.height, g.rows), g.header.number
	}
	line, _ = g.place(g.height + 1)
	return fmt.Sprintf("a row too many: the header says %d, but the maze has %d", g.height, g.rows), line
}
