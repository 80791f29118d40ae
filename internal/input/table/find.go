package table

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/mazeq/mazeq/internal/input/array"
	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/record"
)

// maxHeaderLine leaves room for a title and some rows of metadata.
const maxHeaderLine = 30

// isOverMazes tells a header from a title over a grid, which may say "Maze" too.
// Under a header, one of the first rows has a whole maze in that column.
func (h header) isOverMazes(f *file.File) bool {
	path := cmp.Or(f.PathOf("maze"), "maze")
	column := slices.IndexFunc(h.names, func(name string) bool { return startsPath(name, path) })
	isNamedByFlag := f.PathOf("maze") != "" && h.line == 1 && h.count(isNamed) > 1
	if column < 0 || h.count(record.IsField) > 1 || isNamedByFlag {
		return column >= 0
	}
	// A lone name over single rows could be either, so a flag or the file's ending must say.
	flatRows := h.count(isNamed) > 1 || f.Width != 0 || f.Fields != nil || file.Ending(f.Path) == ".csv" && h.text == "maze"
	rows := h.readerBelow(f.Ahead())
	for i := range 3 {
		cells, err := rows.Read()
		if err != nil { // no rows, or a cell that goes on past what can be seen
			return i == 0 || !errors.Is(err, io.EOF)
		}
		if column < len(cells) && (hasRows(cells[column]) || flatRows && len(cells) >= h.count(isNamed) && len(cells[column]) > 1) {
			return true
		}
	}
	return false
}

func hasRows(cell string) bool {
	return strings.Contains(cell, "\n") || strings.Contains(cell, `\n`) || array.Starts(cell)
}

// findHeader returns the row with the maze's column. A title may have that word
// too, so the row that names the most fields wins, and then the longest.
func findHeader(f *file.File) (best header, found bool) {
	word, _, _ := strings.Cut(strings.ToLower(cmp.Or(f.PathOf("maze"), "maze")), ".")
	for number, line := range f.Lines(maxHeaderLine) {
		if !strings.Contains(strings.ToLower(line), word) {
			continue
		}
		h := splitHeader(number, line)
		h.evenOut(f)
		better := cmp.Or(h.count(record.IsField)-best.count(record.IsField), h.count(isNamed)-best.count(isNamed)) > 0
		if better && h.isOverMazes(f) {
			best, found = h, true
		}
		if found && best.count(record.IsField) > 1 {
			break
		}
	}
	return best, found
}

// missingColumn returns the error for a table that lacks the maze's column: a
// row of names over one with a whole maze in a cell. For any other file it is nil.
func missingColumn(f *file.File) error {
	notName := func(name string) bool { return name != "" && !unicode.IsLetter([]rune(name)[0]) }
	for number, line := range f.Lines(maxHeaderLine) {
		h := splitHeader(number, line)
		if h.count(isNamed) == 0 || h.count(notName) > 0 {
			continue
		}
		cells, _ := h.readerBelow(f.Ahead()).Read() // a row that is not CSV has too few
		inCell := len(cells) > 1 || len(cells) == 1 && hasRows(cells[0]) && file.Ending(f.Path) == ".csv"
		isMaze := func(cell string) bool { return record.LooksLikeMaze(cell) && f.Tiles.Entry(cell) == 0 }
		if len(cells) == len(h.names) && inCell && (f.PathOf("maze") != "" && number == 1 || slices.ContainsFunc(cells, isMaze)) {
			return record.CheckMaze(f, h.record(nil, cells))
		}
	}
	return nil
}
