// Package picture draws a maze with its route, its trap, an answer, or what
// blocks it: for a terminal, as an SVG or PNG image, or as part of a web page.
// The same Scene gives the same bytes.
//
// A Scene is first read into a board, which has the cells, a trail of moves and
// the region in reach. No rule of movement is stated here: package play replays
// the moves, and the solver finds the region. Terminal prints the board. For an
// image, a drawing scales it and puts it on a canvas, of which SVG and PNG have
// one each. How each kind of cell appears is one entry in looks.go; surfaces.go,
// boxes.go and lattice.go have what is more than a mark in a cell.
package picture

import (
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A Scene is a result, and what to show of it.
type Scene struct {
	*job.Result
	Title   string  // any text; it is shown and never interpreted
	Subject Subject // None or one of Subjects; by default the first of those
	Other   string  // another version of the maze, from which a few cells may differ
}

// A Subject is what is drawn over a maze.
type Subject string

// The subjects.
const (
	Answer Subject = "answer" // the moves of a graded answer
	Trap   Subject = "trap"   // the fewest moves that lose
	Route  Subject = "route"  // a shortest route or, where there is none, the cause
	Repair Subject = "repair" // the mended maze, with its edits and a shortest route
	None   Subject = "none"   // the maze as it is set, with nothing that solving it has found
)

// Subjects returns what a result has to draw, the most telling first.
func Subjects(r *job.Result) (subjects []Subject) {
	if r.HasRoute() {
		subjects = append(subjects, Answer)
	}
	if r.Losable && !r.Unknown.Has(solver.FactTrap) {
		subjects = append(subjects, Trap)
	}
	if r.Repair.Count > 0 {
		return append(subjects, Route, Repair)
	}
	return append(subjects, Route)
}

// A medium is what one kind of picture can show.
type medium struct {
	prints func(rune) bool // whether a character can appear in a caption
	labels func(rune) bool // whether it can also name a cell
}

// anyFont is the medium of a picture whose viewer brings the fonts.
var anyFont = medium{prints: printable, labels: visible}
