// Package canvas makes a maze of the tiles and objects of an editor's level.
package canvas

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// MaxStrokes limits the work on one level, as layers and objects may lie on
// each other without end. It is enough for 16 full layers of the largest maze.
const MaxStrokes = 16 * solver.MaxCells

// ErrTooManyStrokes is the error for a level past MaxStrokes.
var ErrTooManyStrokes = file.TooLarge("its layers and objects are past the limit of %d cells in all", MaxStrokes)

// A Box is a rectangle, measured in cells.
type Box struct{ Left, Top, Right, Bottom float64 }

// Cells returns the box of the whole cells that b paints: those whose centres
// are inside it, or else the one that holds its centre.
func (b Box) Cells() Box {
	const slack = 1e-6 // so that rounding never moves an edge across a centre
	first := func(edge float64) float64 { return math.Ceil(edge - 0.5 - slack) }
	cells := Box{first(b.Left), first(b.Top), first(b.Right), first(b.Bottom)}
	if cells.Left < cells.Right && cells.Top < cells.Bottom {
		return cells
	}
	x, y := math.Floor((b.Left+b.Right)/2+slack), math.Floor((b.Top+b.Bottom)/2+slack)
	return Box{x, y, x + 1, y + 1}
}

// Union returns the box around two.
func (b Box) Union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

// Nowhere is the box whose union with any other is that one.
var Nowhere = Box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}

// A Canvas is painted from the bottom up.
type Canvas struct {
	file    *file.File
	bounds  Box
	width   int
	cells   []rune // 0 until painted
	strokes int

	names, kinds, numbers tiles.List // the tokens so far, apart so that none crowds out the others
}

// New returns a canvas of some whole cells.
func New(f *file.File, bounds Box) (*Canvas, error) {
	width, height := bounds.Right-bounds.Left, bounds.Bottom-bounds.Top
	switch {
	case !(width >= 1 && height >= 1): // NaN too
		return nil, &solver.Error{Code: solver.BadShape, Reason: "the level has no cells"}
	case width*height > solver.MaxCells:
		return nil, file.ErrTooManyCells
	}
	return &Canvas{file: f, bounds: bounds, width: int(width), cells: make([]rune, int(width)*int(height))}, nil
}

// ObjectTokens returns those of an object, in order. values are those of its properties.
func ObjectTokens(class string, values []string, name, layer string) (tokens []string) {
	for _, value := range values {
		if class != "" && value != "" {
			tokens = append(tokens, class+"."+value)
		}
	}
	return append(tokens, class, name, layer)
}

// Symbol returns that of the first of a thing's tokens that has an entry, or 0.
// Empty tokens do not count.
func (c *Canvas) Symbol(tokens ...string) (symbol rune) {
	for _, token := range tokens {
		if token == "" {
			continue
		}
		// Each is looked up, so that a name which another beats is not reported as matching nothing.
		symbol = cmp.Or(symbol, c.file.Tiles.Entry(tiles.Token(token)))
		switch id, err := strconv.ParseUint(token, 10, 32); {
		case err == nil:
			c.numbers.Add(fmt.Sprint(tiles.Unflipped(uint32(id))))
		case strings.Contains(token, "."):
			c.kinds.Add(token)
		default:
			c.names.Add(token)
		}
	}
	return symbol
}

// Paint gives a symbol, unless it is 0, to those of a box's Cells that are on the canvas.
func (c *Canvas) Paint(b Box, symbol rune) error {
	if symbol == 0 {
		return nil
	}
	b = b.Cells()
	left, right := max(b.Left, c.bounds.Left)-c.bounds.Left, min(b.Right, c.bounds.Right)-c.bounds.Left
	top, bottom := max(b.Top, c.bounds.Top)-c.bounds.Top, min(b.Bottom, c.bounds.Bottom)-c.bounds.Top
	if !(left < right && top < bottom) { // NaN too
		c.file.NoticeOnce(0, "something with the symbol %q lies outside its level, and is left out", symbol)
		return nil
	}
	c.strokes += int((right - left) * (bottom - top))
	if c.strokes > MaxStrokes {
		return ErrTooManyStrokes
	}
	for y := int(top); y < int(bottom); y++ {
		for x := int(left); x < int(right); x++ {
			c.cells[y*c.width+x] = symbol
		}
	}
	return nil
}

// Maze returns what has been painted, and what is wrong with it if anything is.
func (c *Canvas) Maze(rules *job.Rules) (string, *job.Fault) {
	f := c.file
	if f.Tiles == nil {
		o := f.Options
		o.Tiles = f.Tiles.Suggest(slices.Concat(c.names, c.kinds, c.numbers), &rules.Rules, 0)
		return "", job.NewFault(solver.BadSymbol, c.tokens(), "a level needs --tiles to give its things their symbols; %s%s",
			c.tokens(), f.Advice(fmt.Sprintf("with %s, start from", tiles.Legend(&rules.Rules)), o))
	}
	blank := cmp.Or(f.Tiles.Others(), tiles.Floor(&rules.Rules))
	var text strings.Builder
	text.Grow(len(c.cells) + len(c.cells)/c.width)
	for i, symbol := range c.cells {
		if i > 0 && i%c.width == 0 {
			text.WriteByte('\n')
		}
		text.WriteRune(cmp.Or(symbol, blank))
	}
	maze, refusal := f.Check(text.String(), rules)
	if refusal == nil {
		return maze, nil
	}
	if refusal.Code == solver.NoStart {
		refusal.Reason += "; give one a symbol in --tiles, or a place with --with start_at=ROW,COLUMN; " + c.tokens()
	}
	return maze, &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
}

func (c *Canvas) tokens() string {
	lists := slices.DeleteFunc([]string{c.names.String(), c.kinds.String(), c.numbers.String()}, func(list string) bool { return list == "" })
	return "its tokens are " + cmp.Or(strings.Join(lists, ", "), "none")
}
