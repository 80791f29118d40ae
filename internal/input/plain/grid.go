package plain

import (
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A grid gathers the rows of one maze, and remembers where they came from.
type grid struct {
	rules         *job.Rules
	header        line       // the zero line for a bare grid
	height, width int        // as the header says; a bare grid has its first row's width
	indexed       bool       // each line starts with its number, which is no cell
	shape         file.Shape // of a bare grid
	mayBeIndexed  bool       // under a header that names every column, the rows count up from firstIndex
	firstIndex    int
	doubt         doubt
	split         bool // blank lines run through it, and may or may not part mazes
	keysInDoubt   bool // its header has a third number, which the rules may be meant to follow

	text        strings.Builder
	rows, cells int
	valid       string // the rows of addValid, which text only follows
	separated   bool
	first       line
	origins     []origin
	blankLine   int // the one that parts it from other rows, or 0
	tooLarge    bool

	firstWidth int
	lastWidth  int
	widest     int
	ragged     bool
	misfit     struct{ row, width int } // the first row that is not as wide as the header says
	badCell    struct {
		line, column int
		empty        bool
	}
	shearedLine int        // the first that is not indented as the first row is
	unknown     tiles.List // the tokens that have no symbol
}

// An origin places the rows from one on, until the next origin.
type origin struct{ row, line, indent int }

func (g *grid) headed() bool   { return g.header.number > 0 }
func (g *grid) wantsRow() bool { return !g.headed() || g.rows < g.height }

func (g *grid) promisesTooMuch() bool {
	return g.headed() && g.width > 0 && g.height > solver.MaxCells/g.width
}

func (g *grid) add(l *line, r row) {
	g.rows++
	g.cells, g.lastWidth = g.cells+r.width, r.width
	if g.rows == 1 {
		g.first, g.firstWidth, g.separated, g.tooLarge = *l, r.width, r.separated, g.promisesTooMuch()
		if !g.headed() {
			g.width = r.width
		}
		if !g.tooLarge {
			g.text.Grow(min(g.height*(len(r.cells)+1), 1<<20)) // a header's word is good for no more
		}
	}
	if g.cells > solver.MaxCells || l.tooLong || g.text.Len() > 5*solver.MaxCells {
		g.tooLarge = true
	}
	if g.tooLarge {
		return
	}

	if g.rows > 1 {
		g.text.WriteByte('\n')
	}
	g.text.WriteString(r.cells)
	g.ragged, g.widest = g.ragged || r.width != g.firstWidth, max(g.widest, r.width)
	if r.width != g.width && g.misfit.row == 0 {
		g.misfit.row, g.misfit.width = g.rows, r.width
	}
	if r.unknown != nil {
		g.unknown.Join(r.unknown)
	}
	if !r.separated && !g.separated && g.shearedLine == 0 && !sameIndent(l.padding, g.first.padding) {
		g.shearedLine = l.number
	}
	switch bad, empty, firstEmpty := &g.badCell, l.emptyCells, g.first.emptyCells; {
	case bad.line > 0:
	case empty > firstEmpty: // its columns do not line up with the first row's
		bad.line, bad.column, bad.empty = l.number, empty, true
	case empty < firstEmpty:
		bad.line, bad.column, bad.empty = g.first.number, firstEmpty, true
	case r.badCell > 0:
		bad.line, bad.column, bad.empty = l.number, empty+r.badCell, r.unknown == nil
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
