package plain

import (
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A reader finds where each maze in a text starts and ends:
//
//	text = [count] { [title] header rows | [column numbers] rows } ["0 0"]
type reader struct {
	file  *file.File
	shape file.Shape
	lines
	grid        grid // the maze at hand
	slowUntil   int  // the line before which takeWhole has failed, so that it tries no line twice
	emittedRows int  // how many rows it had when it was emitted, or -1

	titles, titleNotices int
	notes                file.Notes // of a collection
	found                bool       // any maze
}

func (t *reader) read() error {
	for t.peek(0) != nil {
		if err := t.readSet(); err != nil {
			return err
		}
	}
	if t.err != nil {
		return t.file.Refuse(t.number, file.CutShort(t.err))
	}
	return t.endNotes()
}

// readSet reads mazes up to a "0 0" or the end.
func (t *reader) readSet() error {
	if first := t.peek(0); strings.Trim(first.text, "\",;\t") == "sep=" {
		t.skip(1) // a spreadsheet's hint at its separator
	}
	promised, countLine := t.readCount()
	found := 0
	for t.skipNotes() {
		t.readHead()
		g := &t.grid
		g.split = found == 0 && countLine == 0 && !g.headed() && t.atSplitMaze()
		if g.headed() && g.height == 0 && g.width == 0 {
			break
		}
		t.readRows(g)
		if t.err != nil && t.peek(0) == nil {
			return nil // the maze may have lost rows, and read reports that in its place
		}
		if next := t.peek(0); found > 0 && g.first.afterGap {
			g.blankLine = g.first.number - 1
		} else if next != nil && next.afterGap {
			g.blankLine = next.number - 1
		}
		found, t.found = found+1, true
		if err := t.emit(); err != nil {
			return err
		}
	}
	switch {
	case countLine == 0 || found == promised:
	case found == 1 && !t.grid.headed() && t.grid.rows == promised && t.grid.width == promised:
		t.file.Noticef(countLine, "%d is taken for the side of the maze, not for a count of mazes", promised)
	case found < promised:
		return t.file.Refuse(countLine, job.NewFault(solver.BadShape, "", "the count says %d mazes, but the last is number %d; is the file cut short?", promised, found).Cutting())
	default:
		t.file.Noticef(countLine, "the count says %d, but there are %d mazes; all were read", promised, found)
	}
	return t.file.Stopped()
}

// emit hands on the maze at hand, unless it went early and has not grown since.
func (t *reader) emit() error {
	if t.emittedRows == t.grid.rows {
		return t.file.Stopped()
	}
	t.emittedRows = t.grid.rows
	maze, fault := t.grid.finish(t.file, t.syntax)
	if fault == nil && t.droppedBlanks {
		fault = t.grid.blankFloorFault(t.file, maze)
	}
	return t.file.EmitMaze(maze, fault)
}

// emitIfComplete keeps a silent pipe from holding back a maze that has the rows
// of its header. A row too many that comes later gets an invalid job of its own.
func (t *reader) emitIfComplete() {
	if g := &t.grid; g.rows > 0 && g.rows == g.height {
		_ = t.emit() // the file keeps the error
	}
}

// readCount takes a lone number for a count, unless it may be the top of a maze.
func (t *reader) readCount() (count, line int) {
	first := t.peek(0)
	if first == nil {
		return 0, 0
	}
	values, n := t.syntax.numbers(first.text)
	if n != 1 || t.peek(1) == nil {
		return 0, 0
	}
	text, line := first.text, first.number
	if _, headed := t.header(1 + t.titleLines(1, 0)); !headed {
		next, s := t.peek(1), t.syntax
		isSide := len(text) > 1 && text[0] != '0' && s.row(next.text).width == values[0]
		mayBeShortRow := !next.afterGap && (t.shape == file.Stated || t.file.Pad != "")
		mayBeRow := s.allSymbols(text) && (len(text) > 1 || mayBeShortRow || strings.Contains(s.rules.Start, text))
		if s.collection || !next.afterGap && len(next.text) == len(text) || mayBeRow && !isSide {
			return 0, 0
		}
	}
	t.skip(1)
	return values[0], line
}

// readHead starts the next maze, and reads what stands over its rows.
func (t *reader) readHead() {
	t.grid, t.emittedRows = grid{rules: t.syntax.rules, shape: t.shape}, -1
	g := &t.grid
	if first := t.peek(0); t.atCaption() {
		t.file.NoticeOnce(first.number, "%.40q is taken for a title, as it is not as wide as the numbers under it", first.text)
		t.skip(1)
	}
	if t.readFirstRow(g) {
		return
	}
	size, headed := t.header(0)
	if !headed {
		t.skipTitle()
		size, headed = t.header(0)
	}
	if !headed {
		return
	}
	g.header, g.height, g.width = *t.peek(0), size[0], size[1]
	t.skip(1)
	values, n := t.syntax.numbers(g.header.text)
	inHand := g.rules.StartKeys
	g.keysInDoubt = n > 2 && inHand != "" && values[2] != utf8.RuneCountInString(inHand) && !t.file.Sets("start_keys")
	if n > 2 && !g.keysInDoubt {
		t.file.NoticeOnce(g.header.number, "%.40q is taken for a header; the numbers after its first two are skipped", g.header.text)
	}
}
