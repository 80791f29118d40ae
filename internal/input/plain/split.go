package plain

import "github.com/mazeq/mazeq/solver"

// atSplitMaze reports whether all the rest of the text could as well be one maze
// with stray blank lines in it: its pieces are equally wide, and are two of
// unequal height, single rows, or a square together. This matters only where
// the rules place the start, as each piece is then valid by itself.
func (t *reader) atSplitMaze() bool {
	if t.syntax.rules.StartAt == "" || t.file.Width != 0 {
		return false
	}
	var width, rows, pieces, firstHeight int
	for l := t.peek(0); l != nil; l = t.peek(rows) {
		r := t.syntax.cells(l.text, t.syntax.row(l.text))
		if rows == 0 {
			width = r.width
		}
		if rows == 0 || l.afterGap {
			pieces++
		}
		rows++
		if pieces == 1 {
			firstHeight++
		}
		isMany := pieces > 2 && pieces < rows && rows > width
		if r.width != width || !t.syntax.allSymbols(r.cells) || isMany || rows*width > solver.MaxCells || rows > maxSplitRows {
			return false
		}
		if _, headed := t.header(rows - 1); headed {
			return false
		}
	}
	return pieces > 1 && (rows == width || pieces == rows || pieces == 2 && rows != 2*firstHeight)
}

// maxSplitRows bounds the look ahead. It fits the largest square maze.
const maxSplitRows = 4096
