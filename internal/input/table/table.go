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

	text := &feed{in: h.below(f.Text()), separator: byte(h.separator), lines: h.line}
	var rows *csv.Reader
	var row record.Record
	records := record.NewReader(f)
	emit := func(line int, cells []string) error {
		isBlank := !slices.ContainsFunc(cells, isFilled) && (len(h.names) > 1 || cells[0] != "") // alone, it was written as ""
		if isBlank || slices.Equal(cells, h.names) {                                             // the header comes again in files that were joined
			return nil
		}
		row = h.record(row[:0], cells)
		return records.Read(row, h.shapeFault(cells), func(fault *job.Fault) { f.Locate(fault, line, 0) })
	}
	for above := 0; ; {
		if rows == nil {
			rows, above = h.reader(text), text.lines // it counts its own lines
			rows.LazyQuotes = false                  // or a cell that only starts with a quote would swallow rows
		}
		text.startRow()
		cells, err := rows.Read()
		syntax, isSyntax := errors.AsType[*csv.ParseError](err)
		switch {
		case text.passedLimit():
			rows, err = nil, f.Refuse(text.rowLine, text.skipRow())
		case errors.Is(err, io.EOF):
			return nil
		case isSyntax && h.separator == '\t' && !text.ranOut():
			rows, err = nil, text.unquotedRows(emit)
		case isSyntax:
			fault := quoteFault(syntax.Line > syntax.StartLine)
			fault.Cut = syntax.Line > syntax.StartLine || text.ranOut()
			err = f.Refuse(above+syntax.StartLine, fault)
		case err == nil:
			line, _ := rows.FieldPos(0)
			err = emit(above+line, cells)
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
