// Package canvas makes a maze of the tiles and objects of an editor's level.
//
// Every thing is accounted for, and nothing is erased in silence: a level is
// refused if a thing has no symbol, or if two cannot share the cell they are in.
package canvas

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// MaxStrokes limits the work on one level, as layers and objects may lie on
// each other without end. It is enough for 16 full layers of the largest maze.
const MaxStrokes = 16 * solver.MaxCells

// ErrTooManyStrokes is the error for a level past MaxStrokes.
var ErrTooManyStrokes = file.TooLarge("its layers and objects are past the limit of %d cells in all", MaxStrokes)

// A Canvas is painted from the bottom up.
type Canvas struct {
	*Palette

	raster
	cells  []Brush // row by row
	walled bool    // something has painted a wall

	wide      string  // the symbols of wide doors: the rules' own, and those painted so
	doors     []int32 // by cell, the number of the wide door on it; nil before the first
	doorCount int32

	grazed  map[int]uint8 // by cell, the sides of its centre that walls have covered
	inWalls map[int]clash // by cell; floor may yet take the wall's place
	clash   string        // the first of the others
	clashes int
}

// New returns a canvas of some whole cells.
func New(p *Palette, bounds Box) (*Canvas, error) {
	width, height := bounds.Right-bounds.Left, bounds.Bottom-bounds.Top
	switch {
	case !(width >= 1 && height >= 1): // NaN too
		return nil, file.BadShape("the level has no cells")
	case width*height > solver.MaxCells:
		return nil, file.ErrTooManyCells
	case !bounds.isNear():
		return nil, errFarAway
	}
	c := &Canvas{Palette: p, wide: p.rules.WideDoors, grazed: map[int]uint8{}, inWalls: map[int]clash{}}
	c.left, c.top = int(bounds.Left), int(bounds.Top)
	c.right, c.bottom = c.left+int(width), c.top+int(height)
	c.cells = make([]Brush, int(width)*int(height))
	return c, nil
}

var errFarAway = errors.New("something in it has no place, or lies a billion cells away")

// Fill gives a job what has been painted, the rules for it, and its fault if it has one.
func (c *Canvas) Fill(j *job.Job, editor string) {
	j.Origin = &job.Origin{Editor: editor, Left: c.left, Top: c.top}
	j.Maze, j.Fault = c.maze()
	if rules, err := c.widenedRules(); err != nil {
		j.MarkInvalid(file.FaultOf(err))
	} else {
		j.Rules = rules
	}
}

func (c *Canvas) maze() (string, *job.Fault) {
	f := c.file
	if reason := c.unread(); reason != "" {
		return "", job.NewFault(solver.BadSymbol, c.lacking.String(), "%s%s", reason, c.advice())
	}
	var text strings.Builder
	width := c.right - c.left
	text.Grow(len(c.cells) + len(c.cells)/width)
	for i, b := range c.cells {
		if i > 0 && i%width == 0 {
			text.WriteByte('\n')
		}
		text.WriteRune(c.paints[b].symbol)
	}
	for _, cell := range slices.Sorted(maps.Keys(c.inWalls)) {
		c.refuseClash(c.inWalls[cell])
	}
	c.checkDoors()
	if c.clashes > 1 {
		c.clash += fmt.Sprintf(" (the first of %d such faults)", c.clashes)
	}
	if c.clashes > 0 {
		return text.String(), job.NewFault(solver.BadShape, c.clash, "%s", c.clash)
	}
	maze, refusal := f.Check(text.String(), c.rules, file.Stated)
	if refusal == nil {
		return maze, nil
	}
	if refusal.Code == solver.NoStart {
		refusal.Reason = "nothing in it is a start; give a thing that symbol in --tiles, or a place with --with start_at=ROW,COLUMN" + c.advice()
	}
	return maze, &job.Fault{Code: refusal.Code, Reason: refusal.Reason}
}

// unread says why the tiles do not tell what the level is, or returns "".
func (c *Canvas) unread() string {
	switch m := c.file.Tiles; {
	case m == nil:
		return "a level needs --tiles to give its things their symbols"
	case c.doubt != "":
		return c.doubt
	case !c.unaccounted.Empty():
		return fmt.Sprintf("--tiles has no entry for %v", c.unaccounted)
	case !c.walled && c.rules.Wall != "" && (m.Others() == 0 || m.Gives(c.rules.Wall) && !strings.ContainsRune(c.rules.Wall, m.Others())):
		return `nothing in it paints a wall (if it truly has none, give --tiles an entry "*" and none for a wall)`
	}
	return ""
}

func (c *Canvas) advice() string { return c.file.AdviseTiles(&c.lacking, &c.finer, c.rules) }
