package table

import (
	"bufio"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/record"
	"github.com/mazeq/mazeq/internal/job"
)

// A header is the row that names the columns.
type header struct {
	line      int
	text      string
	names     []string
	separator rune
	padded    bool // a space follows each separator
}

// splitHeader reads a line with the separator that gives it the most names.
func splitHeader(number int, line string) (best header) {
	for _, separator := range ",\t;|" {
		h := header{line: number, text: line, separator: separator, padded: separator != '\t' && strings.Contains(line, string(separator)+" ")}
		h.names, _ = h.reader(strings.NewReader(line)).Read() // a line that is not CSV has none
		for i, name := range h.names {
			h.names[i] = job.Unguard(strings.TrimSpace(name))
		}
		if best.names == nil || h.count(isNamed) > best.count(isNamed) || h.count(isNamed) == best.count(isNamed) && len(h.names) > len(best.names) {
			best = h
		}
	}
	return best
}

func isNamed(name string) bool { return name != "" }

func (h header) count(matches func(string) bool) (n int) {
	for _, name := range h.names {
		if matches(name) {
			n++
		}
	}
	return n
}

// evenOut spells the names of a job's fields as a job does, unless a path has them as they are.
func (h header) evenOut(f *file.File) {
	for i, name := range h.names {
		isPath := slices.ContainsFunc(f.Fields, func(field file.Field) bool { return startsPath(name, field.Path) })
		if lower := strings.ToLower(name); record.IsField(lower) && !isPath && !slices.Contains(h.names, lower) {
			h.names[i] = lower
		}
	}
}

func startsPath(name, path string) bool { return path == name || strings.HasPrefix(path, name+".") }

func (h header) reader(in io.Reader) *csv.Reader {
	r := csv.NewReader(in)
	r.Comma, r.TrimLeadingSpace, r.FieldsPerRecord, r.ReuseRecord = h.separator, h.padded, -1, true
	r.LazyQuotes = h.separator == '\t' // most programs that write tabs quote nothing
	return r
}

// readerBelow returns a reader of the rows under the header.
func (h header) readerBelow(text io.Reader) *csv.Reader { return h.reader(h.below(text)) }

func (h header) below(text io.Reader) *bufio.Reader {
	in := bufio.NewReaderSize(text, 64<<10) // as much as was looked ahead
	for range h.line {
		_, _ = in.ReadSlice('\n') // an error comes up again when read
	}
	return in
}

// record adds a row's cells to r. A column with no name counts only where it has a value.
func (h header) record(r record.Record, cells []string) record.Record {
	for i, name := range h.names[:min(len(h.names), len(cells))] {
		if name != "" || cells[i] != "" {
			r = append(r, record.Column{Name: name, Value: record.Value{Text: job.Unguard(cells[i])}})
		}
	}
	return r
}
