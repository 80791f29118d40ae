package corners

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// A Route is some moves, with what they cost.
type Route struct {
	Moves string
	Cost  play.Cost
}

// A run is one move, some number of times.
type run struct {
	move  play.Move
	count int
}

var byHeading = [3][3]play.Move{{play.UpLeft, play.Up, play.UpRight}, {play.Left, 0, play.Right}, {play.DownLeft, play.Down, play.DownRight}}

// leg returns the way from one point to another on an open map.
func leg(from, to point) (slant, rest run) {
	rows, columns := int(to.row-from.row), int(to.column-from.column)
	down, right := cmp.Compare(rows, 0), cmp.Compare(columns, 0)
	slant = run{byHeading[1+down][1+right], min(rows*down, columns*right)}
	rows, columns = rows-slant.count*down, columns-slant.count*right
	return slant, run{byHeading[1+cmp.Compare(rows, 0)][1+cmp.Compare(columns, 0)], rows*down + columns*right}
}

// isStraightWay reports whether no wall is in the way of a leg.
func (c *Chart) isStraightWay(from, to point) bool {
	slant, rest := leg(from, to)
	at := c.cell(from)
	for _, r := range [...]run{slant, rest} {
		rows, columns := r.move.Heading()
		down, across := grid.Cell(int32(rows)*c.stride), grid.Cell(columns)
		for range r.count {
			if c.kinds[at+down]&c.kinds[at+across]&c.kinds[at+down+across]&open == 0 {
				return false
			}
			at += down + across
		}
	}
	return true
}

func (c *Chart) routeVia(start point, last int32) Route {
	points := append(make([]point, 0, 128), c.exit)
	for n := last; n != 0; n = c.corners[n].parent {
		points = append(points, c.corners[n].point)
	}
	return spell(append(points, start), true)
}

// stretches has each move many times over.
var stretches = func() (of [len(play.AllMoves)]string) {
	for _, move := range play.AllMoves {
		of[move] = strings.Repeat(string(move.Symbol()), stretch)
	}
	return of
}()

const stretch = 64

// spell takes points from the exit back to the start. Each leg goes diagonally
// first, but for one that was seen from the exit.
func spell(points []point, seenFromExit bool) (r Route) {
	runs := make([]run, 0, 256)
	for i := range slices.Backward(points[1:]) {
		slant, rest := leg(points[i+1], points[i])
		r.Cost = r.Cost.Plus(play.Cost{Whole: int64(rest.count), Roots: int64(slant.count)})
		if i == 0 && seenFromExit {
			slant, rest = rest, slant
		}
		runs = append(runs, slant, rest)
	}
	var moves strings.Builder
	moves.Grow(int(r.Cost.Whole) + int(r.Cost.Roots)*len("↖"))
	for _, run := range runs {
		for text := stretches[run.move]; run.count > 0; run.count -= stretch {
			moves.WriteString(text[:min(run.count, stretch)*len(text)/stretch])
		}
	}
	r.Moves = moves.String()
	return r
}
