// Package picture draws a maze with its route, or with what blocks it, for a
// terminal or as an SVG or PNG image. The same Scene gives the same bytes.
//
// A Scene is first read into a board, which knows the legs of the route or the
// region in reach. Terminal prints the board. For an image, a layout places it
// and draws it on a canvas, of which SVG and PNG have one each.
package picture

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mazeq/mazeq/solver"
)

// A Scene is a maze and its answer.
type Scene struct {
	Title  string // any text; it is shown and never interpreted
	Maze   string // the rows joined by newlines
	Rules  solver.Rules
	Result solver.Result
}

// maxMoves bounds the route, which can cross the whole maze once for each key.
const maxMoves = 1 << 21

// A medium is what one kind of picture can show.
type medium struct {
	name    string
	maxSide int             // the most rows, and the most columns
	prints  func(rune) bool // whether a character can appear in a caption
	labels  func(rune) bool // whether it can also name a cell
}

// measure returns the size of a scene's maze if the medium can hold it. It
// allocates nothing, so a maze past the limits costs no memory.
func (m medium) measure(s Scene) (height, width int, err error) {
	first, _, _ := strings.Cut(s.Maze, "\n")
	width = utf8.RuneCountInString(first)
	height = strings.Count(strings.TrimSuffix(s.Maze, "\n"), "\n") + 1
	if max(height, width) > m.maxSide {
		return 0, 0, fmt.Errorf("the maze is %d×%d; the limit for %s is %d×%[4]d", height, width, m.name, m.maxSide)
	}
	if moves := len(s.Result.Route); moves > maxMoves {
		return 0, 0, fmt.Errorf("the route has %d moves; the limit for a picture is %d", moves, maxMoves)
	}
	return height, width, nil
}
