package table

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/record"
)

// maxHeaderLine leaves room for a title and some rows of metadata.
const maxHeaderLine = 30

// A header is the row that names the columns.
type header struct {
	line      int
	names     []string
	separator rune
	padded    bool // a space follows each separator
}

// splitHeader reads a line with the separator that gives it the most names.
func splitHeader(number int, line string) (best header) {
	for _, separator := range ",\t;|" {
		h := header{line: number, separator: separator, padded: separator != '\t' && strings.Contains(line, string(separator)+" ")}
		h.names, _ = h.reader(strings.NewReader(line)).Read() // a line that is not CSV has none
		for i, name := range h.names {
			h.names[i] = strings.TrimSpace(name)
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

func (h header) hasMaze(f *file.File) bool {
	path := cmp.Or(f.PathOf("maze"), "maze")
	return slices.ContainsFunc(h.names, func(name string) bool { return startsPath(name, path) })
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
		if h.hasMaze(f) && better {
			best, found = h, true
		}
		if found && best.count(record.IsField) > 1 {
			break
		}
	}
	return best, found
}

// findOtherHeader looks for a row of names that lacks the maze's column, but has
// a row under it with a whole maze in one cell. It returns that row.
func findOtherHeader(f *file.File) (below record.Record, found bool) {
	notName := func(name string) bool { return name != "" && !unicode.IsLetter([]rune(name)[0]) }
	for number, line := range f.Lines(maxHeaderLine) {
		h := splitHeader(number, line)
		if h.count(isNamed) == 0 || h.count(notName) > 0 {
			continue
		}
		cells, _ := h.readerBelow(f.Ahead()).Read() // a row that is not CSV has too few
		inCell := len(cells) > 1 || len(cells) == 1 && (strings.Contains(cells[0], "\n") || strings.Contains(cells[0], `\n`))
		isMaze := func(cell string) bool { return record.LooksLikeMaze(cell) && f.Tiles.Entry(cell) == 0 }
		if len(cells) == len(h.names) && inCell && slices.ContainsFunc(cells, isMaze) {
			return h.record(nil, cells), true
		}
	}
	return nil, false
}

func (h header) reader(in io.Reader) *csv.Reader {
	r := csv.NewReader(in)
	r.Comma, r.TrimLeadingSpace, r.FieldsPerRecord, r.ReuseRecord = h.separator, h.padded, -1, true
	r.LazyQuotes = h.separator == '\t' // most programs that write tabs quote nothing
	return r
}

// readerBelow returns a reader of the rows under the header.
func (h header) readerBelow(text io.Reader) *csv.Reader {
	in := bufio.NewReaderSize(text, 64<<10) // as much as was looked ahead
	for range h.line {
		_, _ = in.ReadSlice('\n') // an error comes up again when read
	}
	return h.reader(in)
}

// record adds a row's cells to r. A column with no name counts only where it has a value.
func (h header) record(r record.Record, cells []string) record.Record {
	for i, name := range h.names[:min(len(h.names), len(cells))] {
		if name != "" || cells[i] != "" {
			r = append(r, record.Column{Name: name, Value: record.Value{Text: cells[i]}})
		}
	}
	return r
}
