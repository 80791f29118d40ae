// Package table reads CSV and TSV files that have a job in each row.
package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/record"
	"github.com/mazeq/mazeq/internal/job"
)

// Is reports whether a file has a header row over mazes in cells.
func Is(f *file.File) bool {
	_, found := findHeader(f)
	return found || missingColumn(f) != nil
}

// endMark is read after the file. Quotes that may be left open in a cell would
// else hide that the file is cut short there.
const endMark = "\x00the end"

// Read reads a table that Is has recognised.
func Read(f *file.File) error {
	h, found := findHeader(f)
	if !found {
		return missingColumn(f)
	}
	for number, line := range f.Lines(h.line - 1) {
		if strings.Trim(line, " \t,;\"") != "" {
			f.Noticef(number, "skipped %.40q, and all else above the header on line %d", line, h.line)
			break
		}
	}

	text := &feed{in: h.below(io.MultiReader(f.Text(), strings.NewReader("\n"+endMark))), separator: byte(h.separator), lines: h.line}
	rows, above := h.reader(text), h.line // the reader counts its own lines
	var row record.Record
	for {
		text.startRow()
		cells, err := rows.Read()
		syntax, isSyntax := errors.AsType[*csv.ParseError](err)
		switch {
		case text.passedLimit():
			err = f.Refuse(text.rowLine, text.skipRow())
			rows, above = h.reader(text), text.lines
		case errors.Is(err, io.EOF) || len(cells) == 1 && cells[0] == endMark:
			return nil
		case isSyntax:
			err = f.Refuse(above+syntax.StartLine, quoteFault(syntax.Line > syntax.StartLine))
		case err != nil:
			return err
		case slices.Equal(cells, h.names) || !slices.ContainsFunc(cells, isFilled): // files that were joined, or a blank row
		default:
			line, _ := rows.FieldPos(0)
			fault := h.shapeFault(cells)
			if last := len(cells) - 1; strings.HasSuffix(cells[last], endMark) {
				fault, cells = quoteFault(true), cells[:last]
			}
			row = h.record(row[:0], cells)
			j := record.Job(f, row)
			if fault != nil {
				j.Maze, j.Fault = "", fault
			}
			f.Locate(j.Fault, above+line, 0)
			err = f.Emit(j)
		}
		if err != nil {
			return err
		}
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

func quoteFault(runsOn bool) *job.Fault {
	loss := ""
	if runsOn {
		loss = ", so any rows that it runs into are not read"
	}
	return file.FaultOf(fmt.Errorf("the quotes of this row do not pair up%s; is one missing, or the file cut short?", loss))
}

// shapeFault lets pass only the empty cells that a spreadsheet puts after a row.
func (h header) shapeFault(cells []string) *job.Fault {
	shared := min(len(cells), len(h.names))
	if !slices.ContainsFunc(cells[shared:], isFilled) && !slices.ContainsFunc(h.names[shared:], isFilled) {
		return nil
	}
	return job.NewFault(job.BadJob, strings.Join(cells, ","),
		"the header has %d cells, but this row has %d; a cell with %q or a line break in it needs quotes", len(h.names), len(cells), h.separator)
}
