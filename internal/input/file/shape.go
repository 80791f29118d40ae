package file

import (
	"errors"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A Shape says whether a file states how high a maze is, as a header or an array of rows does.
type Shape bool

// The values of Shape.
const (
	Stated   Shape = true
	Unstated Shape = false
)

// Check cuts a maze of one row at Width or fills its short rows, and returns it
// with what there is against it, if anything.
func (f *File) Check(maze string, rules *job.Rules, shape Shape) (string, *solver.Error) {
	maze, refusal := f.reshape(maze, rules)
	switch pad := f.PadFor(rules); {
	case refusal != nil || pad == "":
	case !strings.Contains(Symbols(rules), pad) && isRagged(maze):
		refusal = BadShape("--pad %q cannot fill its short rows, as the rules know only %.80q", pad, Symbols(rules))
	default:
		maze, refusal = Pad(maze, pad, 0)
	}
	if refusal != nil {
		return maze, refusal
	}
	refusal, _ = errors.AsType[*solver.Error](rules.Solver.Check(maze))
	if refusal != nil && refusal.Code == solver.BadShape && isRagged(maze) {
		refusal.Reason += f.PadAdvice()
	}
	if refusal == nil && shape == Unstated && f.MayBeFlat(maze) {
		cells := utf8.RuneCountInString(maze)
		refusal = BadShape("the maze is one row of %d cells, which could also be %d by %[2]d; say which with --width %[1]d or --width square", cells, sideOf(cells))
	}
	return maze, refusal
}

// MayBeFlat reports whether some text is one row that could as well be a square
// maze, with no flag to say which.
func (f *File) MayBeFlat(text string) bool {
	return f.Width == 0 && !f.IsMessage() && !strings.Contains(text, "\n") && sideOf(utf8.RuneCountInString(text)) >= leastFlatSide
}

// leastFlatSide leaves short rows alone, which are how small puzzles are typed.
const leastFlatSide = 4

func (o *Options) reshape(maze string, rules *job.Rules) (string, *solver.Error) {
	if o.Width == 0 || maze == "" {
		return maze, nil
	}
	first, _, hasRows := strings.Cut(maze, "\n")
	cells, width := utf8.RuneCountInString(first), o.Width
	if width == Square {
		width = sideOf(cells)
	}
	switch {
	case hasRows:
		rows := strings.Count(maze, "\n") + 1
		if rows != cells && width >= leastFlatSide && width < cells && cells%width == 0 && rules.Solver.Check(cut(first, width)) == nil {
			return maze, BadShape("under --width, each of these %d rows could be a maze; if so, part them by blank lines, and else leave the flag out", rows)
		}
		return maze, nil
	case width == 0:
		return maze, BadShape("--width square does not fit %d cells", cells)
	case cells%width != 0:
		return maze, BadShape("--width %d does not divide %d cells", width, cells)
	}
	return cut(maze, width), nil
}

// sideOf returns the side of a square of so many cells, or 0 if there is none.
func sideOf(cells int) int {
	if side := int(math.Sqrt(float64(cells))); side*side == cells {
		return side
	}
	return 0
}

func cut(row string, width int) string {
	var maze strings.Builder
	maze.Grow(len(row) + len(row)/width)
	start, cells := 0, 0
	for i := range row {
		if cells == width {
			maze.WriteString(row[start:i])
			maze.WriteByte('\n')
			start, cells = i, 0
		}
		cells++
	}
	maze.WriteString(row[start:])
	return maze.String()
}

// CheckStack refuses an array of three dimensions that could as well be one
// picture, with its channels last.
func (o *Options) CheckStack(height, width int) error {
	const mostChannels = 4
	if width == o.Width || width > mostChannels || height <= mostChannels && (width != 1 || height == 1) {
		return nil
	}
	return BadShape("it could be a stack of mazes of %d by %d, or one picture whose last axis is its channels; "+
		"for mazes give --width %[2]d, and of a picture save one channel", height, width)
}
