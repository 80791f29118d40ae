package lattice

import (
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/input/file"
	"github.com/mazeq/mazeq/internal/input/tiles"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

const (
	posts        = "+o"
	maxCellWidth = 3
)

func isPost(r rune) bool { return strings.ContainsRune(posts, r) }

// cellWidth returns how far apart the first two posts of a top line are, less one.
func cellWidth(top string) int { return strings.IndexAny(top[1:], posts) }

// A drawing is the lines of one maze:
//
//	+--+--+
//	|S |G |
//	+  +  +
type drawing struct {
	first  int    // the number of its top line
	indent string // of that line
	lines  []string
	rows   int // which go on past the limit, where lines do not
	bytes  int
}

func (d *drawing) add(line string) {
	if d.rows, d.bytes = d.rows+1, d.bytes+len(line); !d.tooLarge() {
		d.lines = append(d.lines, line)
	}
}

func (d *drawing) tooLarge() bool {
	return d.bytes > 4*solver.MaxCells || len(d.lines) > 0 && d.rows > 2*solver.MaxCells/(len(d.lines[0])-len(d.indent))
}

// maze returns the symbols of a drawing. A fault comes with its place: the line
// counted from 0, and the column from 1 if it has one.
func (d *drawing) maze(rules *job.Rules) (maze string, fault *job.Fault, at image.Point) {
	if d.tooLarge() {
		return "", file.FaultOf(file.ErrTooManyCells), at
	}
	top, drawn := d.lines[0][len(d.indent):], func() string { return strings.Join(d.lines, "\n") }
	r := ruler{wall: tiles.First(rules.Wall), floor: tiles.First(rules.Floor), cell: cellWidth(top), length: len([]rune(top))}
	switch {
	case r.wall == tiles.Unknown:
		return drawn(), lacks("wall"), at
	case r.floor == tiles.Unknown:
		return drawn(), lacks("floor"), at
	case !isPost(rune(top[0])):
		return drawn(), badShape("this drawing has no row of posts on top; a blank line or a note ends a drawing"), at
	case r.cell < 1 || r.cell > maxCellWidth || (r.length-1)%(r.cell+1) != 0:
		return drawn(), badShape("the posts of a drawing must be evenly spaced, with 1 to %d characters between them", maxCellWidth), at
	}
	for y, line := range d.lines {
		line, isIndented := strings.CutPrefix(line, d.indent)
		if !isIndented {
			return drawn(), badShape("this row is not indented as line %d is", d.first), image.Pt(0, y)
		}
		if column, fault := r.addRow([]rune(line), y%2 == 0); fault != nil {
			return drawn(), fault, image.Pt(column+1, y)
		}
	}
	if d.rows%2 == 0 || d.rows == 1 {
		return drawn(), badShape("the drawing ends here, with no row of cells and posts to close it; a blank line ends a drawing"), image.Pt(0, d.rows-1)
	}
	maze = strings.TrimSuffix(r.text.String(), "\n")
	refusal, refused := errors.AsType[*solver.Error](rules.Solver.Check(maze))
	if !refused {
		return maze, nil, at
	}
	if refusal.Code == solver.NoStart {
		refusal.Reason += placeAdvice
	}
	if x := refusal.Column - 1; refusal.Row > 0 {
		at = image.Pt(x/2*(r.cell+1)+x%2+1, refusal.Row-1)
	}
	return maze, &job.Fault{Code: refusal.Code, Reason: refusal.Reason}, at
}

// A ruler cuts lines at the columns of the posts, and writes a symbol for each piece.
type ruler struct {
	wall, floor  rune
	cell, length int // in characters
	text         strings.Builder
}

// addRow fills a short line with spaces, as editors trim those of an opening.
func (r *ruler) addRow(line []rune, hasPosts bool) (column int, fault *job.Fault) {
	if len(line) > r.length {
		return r.length, badShape("this row goes on past the drawing's last post")
	}
	line = append(line, slices.Repeat([]rune{' '}, r.length-len(line))...)
	for x := 0; x < r.length; x += r.cell + 1 {
		switch char := line[x]; {
		case hasPosts && !isPost(char):
			return x, badShape("%q stands where a post must, which is + or o", char)
		case hasPosts || char == '|':
			r.text.WriteRune(r.wall)
		case char == ' ':
			r.text.WriteRune(r.floor)
		default:
			r.text.WriteRune(char)
		}
		if x+1 < r.length {
			piece := string(line[x+1:][:r.cell])
			symbol, ok := r.symbolOf(piece, hasPosts)
			if !ok {
				return x + 1, badShape("%q is not one wall, one symbol or blank; do the walls line up with the posts?", piece)
			}
			r.text.WriteRune(symbol)
		}
	}
	r.text.WriteByte('\n')
	return 0, nil
}

// symbolOf reads a cell, or the edge between two posts, where a door may stand in a wall as in -A-.
func (r *ruler) symbolOf(piece string, isEdge bool) (symbol rune, ok bool) {
	held := strings.Trim(piece, " ")
	switch {
	case held == "":
		return r.floor, true
	case isEdge && strings.Trim(piece, "-") == "":
		return r.wall, true
	case isEdge:
		held = strings.Trim(piece, "- ")
	}
	symbol = tiles.First(held)
	return symbol, held == string(symbol) && symbol != '|'
}
