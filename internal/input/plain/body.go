package plain

import (
	"strings"
	"unicode/utf8"
)

// readRows adds lines to a grid for as long as they belong to it.
func (t *reader) readRows(g *grid) {
	t.takeWhole(g)
	for l := t.peek(0); l != nil; l = t.peek(0) {
		r := row{cells: l.text, width: g.width}
		switch {
		case !g.wantsRow() && t.atHeader(), t.syntax.collection && t.atNote(g.lastWidth):
			return
		case g.indexed:
			r = t.syntax.tokens(l.text, 1)
			if l.afterGap && r.width != g.width {
				return
			}
		case !t.plainlyFits(g, l):
			r = t.syntax.row(l.text)
			if t.endsBefore(g, l, r) {
				return
			}
			r = g.fit(t.syntax, t.peek(0).text, r)
		}
		if g.mayBeIndexed {
			g.noteIndex(t.syntax, t.peek(0).text)
		}
		g.add(t.peek(0), r)
		t.skip(1)
	}
}

// fit returns the cells of a row, of which r is the first reading. Among rows
// without separators, a space in a line of their length is a cell too.
func (g *grid) fit(s *syntax, text string, r row) row {
	if g.rows > 0 && !g.separated && s.separator(text) == ' ' && utf8.RuneCountInString(text) == g.firstWidth && strings.Contains(text, " ") {
		return row{cells: text, width: g.firstWidth}
	}
	return s.cells(text, r)
}

func (t *reader) atHeader() bool {
	_, ok := t.header(0)
	return ok
}

// takeWhole is the shortcut for the usual maze: valid, and exactly the bytes
// that its header promises.
func (t *reader) takeWhole(g *grid) {
	if len(t.ahead) > 0 || !g.headed() || g.height == 0 || g.width == 0 || g.promisesTooMuch() || t.syntax.wide != "" || t.file.Width != 0 {
		return
	}
	if t.number < t.slowUntil || t.rest != "" && strings.IndexByte(t.rest, '\n') != g.width {
		return
	}
	size := g.height * (g.width + 1)
	// A pipe might not send what was promised, unless it stopped in the middle of a line.
	if size > len(t.rest) && t.source != nil && (t.file.Disk != nil || t.source.Buffered() > 0 && size < t.source.Size()) {
		t.extend(size)
	}
	if size > len(t.rest) {
		return
	}
	if t.rest[size-1] != '\n' || t.rest[size-2] == '\n' || t.rest[g.width] != '\n' || g.rules.Solver.Check(t.rest[:size-1]) != nil {
		t.slowUntil = t.number + g.height
		return
	}
	g.addValid(t.rest[:size-1], t.number+1)
	t.rest, t.number = t.rest[size:], t.number+g.height
}

// plainlyFits is the shortcut for the usual row: ASCII symbols at both ends,
// and just the length expected. Whatever else it holds, the solver will find.
func (t *reader) plainlyFits(g *grid, l *line) bool {
	s, text := t.syntax, l.text
	if len(text) != g.width || l.afterGap || !g.wantsRow() || g.separated || s.wide != "" ||
		!s.ascii[text[0]] || !s.ascii[text[len(text)-1]] {
		return false
	}
	if text[0] > '9' || text[0] < '0' {
		return true
	}
	_, n := t.syntax.numbers(text)
	return n != 2
}

func (t *reader) endsBefore(g *grid, l *line, r row) bool {
	if g.rows == 0 && !g.headed() {
		return false
	}
	fits := g.wantsRow() && r.width == g.width
	if l.afterGap && g.rows > 0 && !g.split && (!fits || !g.headed()) {
		return true
	}
	if _, n := t.syntax.numbers(l.text); n == 2 {
		likeTheRest := g.rows == 0 || g.separated == r.separated
		isRow := fits && likeTheRest && t.syntax.allSymbols(r.cells)
		return !isRow && t.atHeader()
	}
	return !fits && t.titleLines(0, g.width) > 0
}
