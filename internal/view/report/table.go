package report

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/mazeq/mazeq/internal/db"
)

// A table measures this much before it prints, and then streams. A wider value
// after that pushes the rest of its line along.
const (
	measuredRows  = 1000
	measuredBytes = 4 << 20
	maxPadding    = 200
)

type table struct {
	numeric []bool
	widths  []int
	held    [][]string // the heading, and the rows being measured
	bytes   int
	printed bool
}

func (t *table) start(_ *bytes.Buffer, columns []db.Field) {
	names := make([]string, len(columns))
	t.numeric, t.widths = make([]bool, len(columns)), make([]int, len(columns))
	for i, column := range columns {
		names[i], t.numeric[i] = Line(column.Name), isNumber(column.OID)
	}
	t.hold(names)
}

func (t *table) row(out *bytes.Buffer, values [][]byte) {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strings.ReplaceAll(Safe(string(value)), "\t", `\t`)
	}
	if t.printed {
		t.print(out, cells)
	} else if t.hold(cells); len(t.held) > measuredRows || t.bytes > measuredBytes {
		t.end(out)
	}
}

func (t *table) hold(cells []string) {
	t.held = append(t.held, cells)
	for i, cell := range cells {
		t.bytes += len(cell)
		for line := range strings.SplitSeq(cell, "\n") {
			t.widths[i] = max(t.widths[i], min(uniseg.StringWidth(line), maxPadding))
		}
	}
}

func (t *table) end(out *bytes.Buffer) {
	if t.printed {
		return
	}
	rules := make([]string, len(t.widths))
	for i, width := range t.widths {
		rules[i] = strings.Repeat("-", width)
	}
	t.print(out, t.held[0])
	t.print(out, rules)
	for _, cells := range t.held[1:] {
		t.print(out, cells)
	}
	t.held, t.printed = nil, true
}

// print takes as many lines as the tallest cell has, so a maze keeps its shape.
func (t *table) print(out *bytes.Buffer, cells []string) {
	for more := true; more; {
		more = false
		var line strings.Builder
		for i := range cells {
			text, rest, cut := strings.Cut(cells[i], "\n")
			cells[i], more = rest, more || cut
			padding := strings.Repeat(" ", max(0, t.widths[i]-uniseg.StringWidth(text)))
			if t.numeric[i] {
				line.WriteString(padding + text + "  ")
			} else {
				line.WriteString(text + padding + "  ")
			}
		}
		out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
}

// WriteTable prints a heading and rows of text, with numbers set to the right.
func WriteTable(w io.Writer, heading []string, numeric []bool, rows [][]string) error {
	t := table{numeric: numeric, widths: make([]int, len(heading))}
	t.hold(slices.Clone(heading))
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = Line(cell)
		}
		t.hold(cells)
	}
	var out bytes.Buffer
	t.end(&out)
	_, err := out.WriteTo(w)
	return err
}
