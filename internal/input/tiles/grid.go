package tiles

import (
	"bytes"
	"unicode/utf8"

	"github.com/mazeq/mazeq/solver"
)

// A Grid gathers a maze cell by cell. Past the limit on cells it only counts them.
type Grid struct {
	Lookup Lookup

	Unknown     List // the tokens that have no symbol
	Row, Column int  // of the first of those, from 1

	text                 []byte
	rows, columns, cells int
}

// Reset empties the grid, and keeps its memory.
func (g *Grid) Reset() { *g = Grid{Lookup: g.Lookup, text: g.text[:0]} }

// Add adds a cell to the last row, and returns its symbol.
func (g *Grid) Add(token string) rune {
	symbol := g.Lookup.Symbol(token)
	g.columns++
	g.cells++
	if symbol == Unknown {
		if g.Unknown.Empty() {
			g.Row, g.Column = g.rows+1, g.columns
		}
		g.Unknown.Add(token)
	}
	if !g.TooLarge() {
		g.text = utf8.AppendRune(g.text, symbol)
	}
	return symbol
}

// AddASCII adds cells that are symbols already, of one byte each.
func (g *Grid) AddASCII(symbols []byte) {
	g.columns += len(symbols)
	g.cells += len(symbols)
	if !g.TooLarge() {
		g.text = append(g.text, symbols...)
	}
}

// AddRow adds a whole row as it is written. Up to three bytes in four may be separators.
func (g *Grid) AddRow(text string) {
	g.cells += len(text) / 4
	if !g.TooLarge() {
		g.text = append(g.text, text...)
	}
	g.EndRow()
}

// EndRow starts the next row.
func (g *Grid) EndRow() {
	g.rows, g.columns = g.rows+1, 0
	if !g.TooLarge() {
		g.text = append(g.text, '\n')
	}
}

// TooLarge reports whether the grid is past the limit on cells.
func (g *Grid) TooLarge() bool { return max(g.cells, g.rows) > solver.MaxCells }

// Maze returns the rows so far.
func (g *Grid) Maze() string { return string(bytes.TrimRight(g.text, "\n")) }
