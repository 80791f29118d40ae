package input

import (
	"fmt"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A textReader finds where each maze in a text starts and ends:
//
//	text = [count] { [title] header rows | rows } ["0 0"]
type textReader struct {
	*document
	*lines
	titles, titleNotices int
}

func (d *document) readText(in *lines) error {
	in.syntax = newSyntax(d.defaults.Rules)
	t := textReader{document: d, lines: in}
	for t.peek(0) != nil {
		if err := t.readSet(); err != nil {
			return err
		}
	}
	if in.err != nil {
		return d.refuse(in.number, cutShort(in.err))
	}
	return nil
}

func cutShort(err error) *job.Fault {
	return job.NewFault(job.BadJob, "", "the rest cannot be read: %v", err)
}

// readSet reads mazes up to a "0 0" or the end.
func (t *textReader) readSet() error {
	if first := t.peek(0); first.text == "sep=" || first.text == `"sep="` {
		t.skip(1) // a spreadsheet's hint at its separator
	}
	promised, countLine := t.readCount()
	found := 0
	for t.peek(0) != nil {
		t.skipTitle()
		g := grid{rules: t.defaults.Rules}
		if size, ok := t.header(0); ok {
			g.header, g.height, g.width = *t.peek(0), size[0], size[1]
			if t.skip(1); size == [2]int{} {
				break
			}
		}
		t.readRows(&g)
		if t.err != nil && t.peek(0) == nil {
			return nil // the maze may have lost rows, and readText reports that in its place
		}
		g.besideGap = found > 0 && g.first.afterGap || t.peek(0) != nil && t.peek(0).afterGap
		found++
		j := t.defaults
		j.Maze, j.Fault = g.finish(t.document, t.syntax)
		if err := t.emit(j); err != nil {
			return err
		}
	}
	switch {
	case countLine == 0 || found == promised:
	case found < promised:
		return t.refuse(countLine, job.NewFault(solver.BadShape, "", "the count says %d mazes, but the last is number %d; is the file cut short?", promised, found))
	default:
		t.notice(fmt.Sprintf("%s, line %d: the count says %d, but there are %d mazes; all were read", t.name, countLine, promised, found))
	}
	return nil
}

// readCount takes a lone number for a count, unless it may be the top of a maze.
func (t *textReader) readCount() (count, line int) {
	first := t.peek(0)
	if first == nil {
		return 0, 0
	}
	values, n := numbers(first.text)
	if n != 1 || t.peek(1) == nil {
		return 0, 0
	}
	text, line := first.text, first.number
	if !t.headerFollows(1) {
		next, s := t.peek(1), t.syntax
		if !next.afterGap && len(next.text) == len(text) || s.allSymbols(text) && (len(text) > 1 || strings.Contains(s.rules.Start, text)) {
			return 0, 0
		}
	}
	t.skip(1)
	return values[0], line
}

func (t *textReader) headerFollows(i int) bool {
	_, ok := t.header(i + t.titleLines(i, 0))
	return ok
}

// header reads the line i places ahead as "N M". Where digits are symbols,
// "0 1" can also be a row of two cells, and the line under it decides.
func (t *textReader) header(i int) (size [2]int, ok bool) {
	l := t.peek(i)
	if l == nil {
		return size, false
	}
	size, n := numbers(l.text)
	if n != 2 {
		return size, false
	}
	if size[0] > 9 && !t.syntax.ascii[' '] && strings.Contains(l.text, " ") {
		return size, true
	}
	r := t.syntax.row(l.text)
	if !t.syntax.allSymbols(r.cells) {
		return size, true
	}
	if (size[0] == 0) != (size[1] == 0) {
		return size, false
	}
	next := t.peek(i + 1)
	if next == nil || next.afterGap || r.width == size[1] {
		return size, true
	}
	below := t.syntax.row(next.text)
	return size, below.width != r.width || !t.syntax.allSymbols(below.cells)
}

// readRows adds lines to a grid for as long as they belong to it.
func (t *textReader) readRows(g *grid) {
	t.takeWhole(g)
	for l := t.peek(0); l != nil; l = t.peek(0) {
		r := row{cells: l.text, width: g.width}
		if !t.plainlyFits(g, l) {
			if r = t.syntax.row(l.text); t.endsBefore(g, l, r) {
				return
			}
		}
		g.add(t.peek(0), r)
		t.skip(1)
	}
}

// takeWhole is the shortcut for the usual maze: valid, and exactly the bytes
// that its header promises.
func (t *textReader) takeWhole(g *grid) {
	if len(t.ahead) > 0 || !g.headed() || g.height == 0 || g.width == 0 || g.promisesTooMuch() || t.syntax.wide != "" {
		return
	}
	size := g.height * (g.width + 1)
	if size > len(t.rest) && size < bufferBytes {
		t.extend()
	}
	if size > len(t.rest) || t.rest[size-1] != '\n' || t.rest[size-2] == '\n' ||
		strings.IndexByte(t.rest, '\n') != g.width || g.rules.Solver.Check(t.rest[:size-1]) != nil {
		return
	}
	g.addValid(t.rest[:size-1], t.number+1)
	t.rest, t.number = t.rest[size:], t.number+g.height
}

// plainlyFits is the shortcut for the usual row: ASCII symbols at both ends,
// and just the length expected. Whatever else it holds, the solver will find.
func (t *textReader) plainlyFits(g *grid, l *line) bool {
	s, text := t.syntax, l.text
	if len(text) != g.width || l.afterGap || !g.wantsRow() || g.separated || s.wide != "" ||
		!s.ascii[text[0]] || !s.ascii[text[len(text)-1]] {
		return false
	}
	if text[0] > '9' || text[0] < '0' {
		return true
	}
	_, n := numbers(text)
	return n != 2
}

func (t *textReader) endsBefore(g *grid, l *line, r row) bool {
	if g.rows == 0 && !g.headed() {
		return false
	}
	fits := g.wantsRow() && r.width == g.width
	if l.afterGap && g.rows > 0 && (!fits || !g.headed()) {
		return true
	}
	if _, n := numbers(l.text); n == 2 {
		likeTheRest := g.rows == 0 || g.separated == r.separated
		if fits && likeTheRest && t.syntax.allSymbols(r.cells) {
			return false
		}
		_, ok := t.header(0)
		return ok
	}
	return !fits && t.titleLines(0, g.width) > 0
}

// readMaze reads text that must hold exactly one maze.
func readMaze(text string, rules *job.Rules) (maze string, fault *job.Fault) {
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	if plain := strings.TrimRight(text, "\n"); !strings.Contains(plain, " ") && rules.Solver.Check(plain) == nil {
		return plain, nil
	}
	count := 0
	d := document{defaults: job.Job{Rules: rules}, notice: func(string) {}, emit: func(j job.Job) error {
		if count++; count == 1 {
			maze, fault = j.Maze, j.Fault
		}
		return nil
	}}
	_ = d.readText(&lines{rest: text}) // emit never fails
	switch {
	case count == 0:
		return "", job.NewFault(solver.BadShape, text, `"maze" has no cells`)
	case count > 1:
		return "", job.NewFault(solver.BadShape, text, `"maze" holds %d mazes, parted by blank rows or headers; a job takes one`, count)
	}
	return maze, fault
}
