package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// A Place is a row and a column as rules give them: counted from 0, or back
// from -1 for the last.
type Place struct{ Row, Column int }

// ParsePlace reads "row,column", which may stand in brackets as JSON and Python
// print a pair.
func ParsePlace(text string) (p Place, ok bool) {
	text = strings.TrimSpace(text)
	if last := len(text) - 1; last > 0 && (text[0] == '[' && text[last] == ']' || text[0] == '(' && text[last] == ')') {
		text = text[1:last]
	}
	row, column, _ := strings.Cut(text, ",")
	var rowErr, columnErr error
	p.Row, rowErr = strconv.Atoi(strings.TrimSpace(row))
	p.Column, columnErr = strconv.Atoi(strings.TrimSpace(column))
	return p, rowErr == nil && columnErr == nil
}

func (p Place) String() string { return fmt.Sprintf("%d,%d", p.Row, p.Column) }

// within returns the place counted from 0, and whether a maze of some size has it.
func (p Place) within(height, width int) (Place, bool) {
	if p.Row < 0 {
		p.Row += height
	}
	if p.Column < 0 {
		p.Column += width
	}
	return p, uint(p.Row) < uint(height) && uint(p.Column) < uint(width)
}

// Words gives a place within a maze as reasons do, counted from 1.
func (p Place) Words() string {
	return "row " + strconv.Itoa(p.Row+1) + ", column " + strconv.Itoa(p.Column+1)
}
