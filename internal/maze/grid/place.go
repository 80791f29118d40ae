package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// A Place is a row and a column as rules give them: counted from 0, or back
// from -1 for the last.
type Place struct{ Row, Column int }

// ParsePlace reads "row,column", or a pair in brackets as JSON, Python and NumPy
// print it.
func ParsePlace(text string) (p Place, ok bool) {
	text = strings.TrimSpace(text)
	if last := len(text) - 1; last > 0 && (text[0] == '[' && text[last] == ']' || text[0] == '(' && text[last] == ')') {
		text = text[1:last]
		if !strings.Contains(text, ",") {
			text = strings.Join(strings.Fields(text), ",")
		}
	}
	row, column, _ := strings.Cut(text, ",")
	var rowErr, columnErr error
	p.Row, rowErr = parseWhole(row)
	p.Column, columnErr = parseWhole(column)
	return p, rowErr == nil && columnErr == nil
}

// parseWhole also reads "2.0" and "2.".
func parseWhole(text string) (int, error) {
	text = strings.TrimSpace(text)
	if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
		text = whole
	}
	return strconv.Atoi(text)
}

func (p Place) String() string { return fmt.Sprintf("%d,%d", p.Row, p.Column) }

// locate returns where a text of some size has a place of the rules, if it does.
func (l *Legend) locate(p Place, height, width int) (Place, bool) {
	height, width = l.InCells(height, width)
	if p.Row < 0 {
		p.Row += height
	}
	if p.Column < 0 {
		p.Column += width
	}
	return l.InText(p), uint(p.Row) < uint(height) && uint(p.Column) < uint(width)
}

// Words gives a place within a text, counted from 1.
func (p Place) Words() string {
	return "row " + strconv.Itoa(p.Row+1) + ", column " + strconv.Itoa(p.Column+1)
}

// ExitInWall words why a maze has no exit although the rules place one. In a
// matrix of two symbols, they are often the wrong way round.
func (l *Legend) ExitInWall() string {
	reason := fmt.Sprintf("the maze has no exit: exit_at %q, counted from 0, is a wall", l.ExitAt)
	if len(l.symbols[Wall]) == 1 && len(l.symbols[Floor]) == 1 {
		reason += "; " + l.IfSwapped()
	}
	return reason
}

// IfSwapped says how to read a maze whose walls and floor are the other way round.
func (l *Legend) IfSwapped() string {
	wall, floor := string(l.symbols[Wall]), string(l.symbols[Floor])
	return fmt.Sprintf("if %q is floor here, set the rules' wall to %q and their floor to %[1]q", wall, floor)
}

// Describe names a cell, as in "door C at row 4, column 9". A start or exit
// that the rules placed is named by its setting, which counts from 0.
func (l *Legend) Describe(role Role, symbol rune, p Place) string {
	switch {
	case role == Exit && l.ExitAt != nil:
		return fmt.Sprintf("the exit at %s (exit_at %q)", l.Where(p), l.ExitAt)
	case role == Start && l.StartAt != nil:
		return fmt.Sprintf("the start at %s (start_at %q)", l.Where(p), l.StartAt)
	}
	return role.String() + " " + string(symbol) + " at " + l.Where(p)
}
