package draft

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/maze/grid"
)

// A text is the maze as it was sent.
type text struct {
	grid    *grid.Grid
	maze    string
	floor   rune
	offsets []int32 // of each symbol; nil if each is one byte
}

func newText(g *grid.Grid, maze string, floor rune) text {
	t := text{grid: g, maze: maze, floor: floor}
	if symbols := g.Height*g.Stride() - 1; len(strings.TrimSuffix(maze, "\n")) > symbols {
		t.offsets = make([]int32, 0, symbols+1)
		for offset := range maze {
			t.offsets = append(t.offsets, int32(offset))
		}
	}
	return t
}

func (t *text) offset(at grid.Cell) int {
	i := int(at) - t.grid.Stride()
	if t.offsets != nil {
		return int(t.offsets[i])
	}
	return i
}

// Symbol returns what the maze has at a cell.
func (t *text) Symbol(at grid.Cell) rune {
	symbol, _ := utf8.DecodeRuneInString(t.maze[t.offset(at):])
	return symbol
}

// NewSymbol returns what an edit writes.
func (t *text) NewSymbol(e Edit) rune {
	if e.AddsKey() {
		return t.grid.Symbols(grid.Key)[e.To.Kind()]
	}
	return t.floor
}

// InOrder returns some edits row by row.
func InOrder(edits []Edit) []Edit {
	return slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Compare(a.At, b.At) })
}

// Text returns the maze with some edits, whichever are made in the draft.
func (t *text) Text(edits []Edit) string {
	var edited strings.Builder
	edited.Grow(len(t.maze) + len(edits)*utf8.UTFMax)
	copied := 0
	for _, e := range InOrder(edits) {
		edited.WriteString(t.maze[copied:t.offset(e.At)])
		edited.WriteRune(t.NewSymbol(e))
		copied = t.offset(e.At) + utf8.RuneLen(t.Symbol(e.At))
	}
	edited.WriteString(t.maze[copied:])
	return edited.String()
}
