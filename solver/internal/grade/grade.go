// Package grade says what an answer is worth, and how hard a maze is. It plays
// routes through [play.Game.Trace], and runs no search of its own.
package grade

import (
	"fmt"
	"math"
	"strings"

	"github.com/mazeq/mazeq/internal/maze/answer"
	"github.com/mazeq/mazeq/internal/maze/play"
)

// The verdicts, which package solver documents.
const (
	Optimal    = "optimal"
	Longer     = "longer"
	Overshoot  = "overshoot"
	Illegal    = "illegal"
	Unfinished = "unfinished"
	Right      = "right"
	Wrong      = "wrong"
	Unreadable = "unreadable"
)

// What may stand in place of a number of moves.
const (
	NoRoute  = -1 // the goal is out of reach
	Unknown  = -2 // the search passed a limit
	Winnable = -3 // so it did, but there surely is a route
)

// A Grade has the fields of solver.Grade.
type Grade struct {
	Verdict     string
	Steps, Left int
	Note        string
}

// A Judge grades answers by what the searches find.
type Judge struct {
	Fewest int    // moves from the start, or NoRoute, Unknown or Winnable
	Route  string // one with the fewest moves, if those are known

	// These are called only for an answer that needs them.
	Game       func() *play.Game
	FewestFrom func(play.State) int // moves, or NoRoute or Unknown
}

// Grade reads and grades an answer.
func (j Judge) Grade(text string) Grade {
	claim, err := answer.Read(text)
	g := Grade{Steps: -1, Left: -1}
	switch {
	case err != nil:
		g.Verdict, g.Note = Unreadable, err.Error()
	case claim.Kind == answer.NoRoute:
		g.Verdict, g.Note = j.denial()
	case claim.Kind == answer.Count:
		g.Verdict, g.Note = j.count(claim.Count)
	default:
		return j.route(claim.Moves)
	}
	return g
}

func (j Judge) denial() (verdict, note string) {
	switch j.Fewest {
	case NoRoute:
		return Right, ""
	case Unknown:
		return "", "the search for a route passed a limit"
	case Winnable:
		return Wrong, "the answer is that there is no route, but there is one"
	}
	return Wrong, "the answer is that there is no route, but there is one of " + moves(j.Fewest)
}

func (j Judge) count(claimed int) (verdict, note string) {
	if claimed == j.Fewest {
		return Right, ""
	}
	said := "the answer is " + moves(claimed)
	if claimed == math.MaxInt {
		said += " or more"
	}
	switch j.Fewest {
	case NoRoute:
		return Wrong, said + ", but the maze has no route"
	case Unknown, Winnable:
		return "", said + fewestUnknown
	}
	return Wrong, fmt.Sprintf("%s, but a shortest route has %d", said, j.Fewest)
}

const fewestUnknown = ", and the search for the fewest passed a limit"

func (j Judge) route(route string) Grade {
	r := replay(j.Game(), route)
	if r.won {
		verdict, note := j.win(r)
		return Grade{Verdict: verdict, Steps: r.made, Note: note}
	}
	g := Grade{Verdict: Unfinished, Steps: r.made, Left: j.left(r)}
	if r.made < len(route) {
		g.Verdict, g.Note = Illegal, r.whyIllegal()
	} else {
		g.Note = r.whyUnfinished()
	}
	switch {
	case j.Fewest == NoRoute:
		g.Note += "; the maze has no route"
	case g.Left == NoRoute:
		g.Note += "; by then the maze can no longer be won"
	case g.Left < 0:
		g.Left = -1
		g.Note += "; the search for the moves left passed a limit"
	}
	return g
}

func (j Judge) win(r run) (verdict, note string) {
	if r.made == len(r.route) && r.made == j.Fewest {
		return Optimal, ""
	}
	wins := fmt.Sprintf("the route wins at %s in %s", r.where(), moves(r.made))
	switch {
	case r.made < len(r.route):
		return Overshoot, fmt.Sprintf("%s, and goes on for %d more", wins, len(r.route)-r.made)
	case j.Fewest < 0:
		return "", wins + fewestUnknown
	}
	return Longer, fmt.Sprintf("%s, but a shortest route has %d", wins, j.Fewest)
}

// left searches only where the search from the start has not settled it.
func (j Judge) left(r run) int {
	switch {
	case j.Fewest == NoRoute:
		return NoRoute
	case strings.HasPrefix(j.Route, r.route[:r.made]):
		return j.Fewest - r.made
	}
	return j.FewestFrom(r.state)
}

func moves(n int) string { return counted(n, "move") }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
