package lattice

import (
	"bufio"
	"cmp"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// isTop reports whether a line without its padding is the top of a drawing. Under
// rules that name its characters it is a row of cells, unless that would make two edges of one.
func isTop(line string, rules *job.Rules) bool {
	if len(line) < 3 || !isPost(rune(line[0])) || !isPost(rune(line[len(line)-1])) {
		return false
	}
	drawn := 0
	for _, part := range []string{"+", "o", "-", " "} {
		drawn += strings.Count(line, part)
	}
	if !strings.Contains(line, "-") || 4*drawn < 3*len(line) {
		return false
	}
	isRow := strings.Trim(line+"|", file.Symbols(rules)) == ""
	return !isRow || rules.Walls == between && cellWidth(line) > 1
}

// A collection cuts a text into drawings. Other lines are titles and notes.
type collection struct {
	file  *file.File
	rules *job.Rules
	notes file.Notes
	drawing
}

func readDrawings(f *file.File, rules *job.Rules) error {
	c := collection{file: f, rules: rules}
	lines := bufio.NewScanner(f.Text())
	lines.Buffer(nil, 4*solver.MaxCells)
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimRightFunc(strings.TrimPrefix(lines.Text(), file.ByteOrderMark), unicode.IsSpace)
		if err := c.take(number, strings.ReplaceAll(line, "\u00A0", " ")); err != nil {
			return err
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return file.ErrTooManyCells
	case err != nil:
		return f.Refuse(0, file.CutShort(err))
	}
	return cmp.Or(c.emit(), c.notes.End(f))
}

func (c *collection) take(number int, line string) error {
	if c.goesOn(line) {
		c.add(line)
		return nil
	}
	if err := c.emit(); err != nil {
		return err
	}
	switch text := strings.TrimLeftFunc(line, unicode.IsSpace); {
	case text == "":
	case isTop(text, c.rules) || hasWallAtAnEnd(text):
		c.drawing = drawing{first: number, indent: line[:len(line)-len(text)]}
		c.add(line)
		return c.notes.End(c.file)
	default:
		c.notes.Add(c.file, number, text)
	}
	return nil
}

// goesOn reports whether a line belongs to the drawing at hand. Under a row of
// posts, only a row of cells does: it has a wall at an end, or starts with an opening.
func (c *collection) goesOn(line string) bool {
	if c.rows == 0 || line == "" {
		return false
	}
	text := strings.TrimLeftFunc(line, unicode.IsSpace)
	return c.rows == 1 || c.rows%2 == 0 || hasWallAtAnEnd(text) || len(line)-len(text) > len(c.indent) && !isTop(text, c.rules)
}

func hasWallAtAnEnd(text string) bool { return text[0] == '|' || text[len(text)-1] == '|' }

func (c *collection) emit() error {
	d := c.drawing
	if c.drawing = (drawing{}); d.rows == 0 {
		return nil
	}
	if c.rules.Walls != between {
		fits := func(rules *job.Rules) bool {
			_, fault, _ := d.maze(rules)
			return fault == nil
		}
		fault := wrongRules(c.file, c.rules, "this drawing has", fits, "micromouse", "maze-dataset", "micromouse")
		return c.file.EmitMaze(strings.Join(d.lines, "\n"), c.file.Locate(fault, d.first, 0))
	}
	maze, fault, at := d.maze(c.rules)
	if at.X > 0 {
		at.X += utf8.RuneCountInString(d.indent)
	}
	return c.file.EmitMaze(maze, c.file.Locate(fault, d.first+at.Y, at.X))
}
