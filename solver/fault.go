package solver

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// fault says what is wrong with a maze that did not parse.
func (l *legend) fault(maze string) *Error {
	maze = strings.TrimSuffix(maze, "\n")
	if err := shapeFault(maze); err != nil {
		return err
	}
	err := l.symbolFault(maze)
	for i, other := range presetLegends() {
		if other.symbolFault(maze) == nil {
			err.Reason += fmt.Sprintf("; the symbols fit the rules preset %q", presets[i].name)
			return err
		}
	}
	if err.Code == BadSymbol && utf8.ValidString(maze) {
		r := l.rules
		err.Reason += fmt.Sprintf("; the rules know only %.80q", r.Wall+r.Floor+r.Start+r.Exit+r.Keys+r.Doors)
	}
	return err
}

var presetLegends = sync.OnceValue(func() []legend {
	legends := make([]legend, 5)
	for i, p := range presets[:5] {
		if err := legends[i].compile(p.rules); err != nil {
			panic(err)
		}
	}
	return legends
})

func shapeFault(maze string) *Error {
	cells := utf8.RuneCountInString(maze) - strings.Count(maze, "\n")
	switch {
	case cells == 0:
		return &Error{Code: BadShape, Reason: "the maze has no cells"}
	case cells > MaxCells:
		return &Error{Code: TooLarge, Reason: fmt.Sprintf("the maze has %d cells; the limit is %d", cells, MaxCells)}
	}
	// The commonest length is taken as meant, so that a slip in the first row
	// is not blamed on the second.
	width, rowsOfLength := 0, map[int]int{}
	for row := range strings.SplitSeq(maze, "\n") {
		n := utf8.RuneCountInString(row)
		if rowsOfLength[n]++; rowsOfLength[n] > rowsOfLength[width] {
			width = n
		}
	}
	number := 0
	for row := range strings.SplitSeq(maze, "\n") {
		number++
		if n := utf8.RuneCountInString(row); n != width {
			reason := fmt.Sprintf("row %d has length %d, where other rows have %d", number, n, width)
			return &Error{Code: BadShape, Reason: reason, Row: number, Column: min(n, width) + 1}
		}
	}
	return nil
}

func (l *legend) symbolFault(maze string) *Error {
	var start string
	var secondStart *Error
	row, column := 1, 0
	for _, symbol := range maze {
		if column++; symbol == '\n' {
			row, column = row+1, 0
			continue
		}
		switch r := l.role(symbol); {
		case r == roleUnknown:
			reason := fmt.Sprintf("unknown symbol %q at %s", symbol, rowAndColumn(row, column))
			if symbol == utf8.RuneError {
				reason = "the text is not UTF-8 at " + rowAndColumn(row, column)
			}
			return &Error{Code: BadSymbol, Reason: reason, Row: row, Column: column}
		case r == roleStart && start == "":
			start = rowAndColumn(row, column)
		case r == roleStart && secondStart == nil:
			reason := fmt.Sprintf("a second start %q at %s; the first is at %s", symbol, rowAndColumn(row, column), start)
			secondStart = &Error{Code: ManyStarts, Reason: reason, Row: row, Column: column}
		}
	}
	if start == "" {
		return &Error{Code: NoStart, Reason: fmt.Sprintf("the maze has no start %.40q", l.rules.Start)}
	}
	return secondStart
}

func rowAndColumn(row, column int) string {
	return fmt.Sprintf("row %d, column %d", row, column)
}
