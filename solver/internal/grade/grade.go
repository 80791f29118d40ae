// Package grade says what an answer is worth, and how hard a maze is. It plays
// routes through package answer, and runs no search of its own.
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
	Fewest int     // moves of the best route, or NoRoute, Unknown or Winnable
	Route  string  // the best, if that is known
	Cost   float64 // its cost

	Grading answer.Grading // evened
	Dialect answer.Dialect

	// These are called only for an answer that needs them.
	Game       func() *play.Game
	FewestFrom func(play.State) int // moves, or NoRoute or Unknown
	IsLate     func() bool          // the time is up
}

// Grade reads and grades an answer.
func (j Judge) Grade(text string) Grade {
	claim, err := answer.Read(text, j.Grading, j.Dialect)
	g := Grade{Steps: -1, Left: -1}
	switch {
	case err != nil:
		g.Verdict, g.Note = Unreadable, err.Error()
	case claim.Kind == answer.NoRoute:
		g.Verdict, g.Note = j.denial()
	case claim.Kind == answer.Count:
		g.Verdict, g.Note = j.count(claim.Count)
	default:
		return j.route(claim)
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

// tolerance is just under how near a count must be. As a float, 2.01 is nearer than 0.01 to 2.
const tolerance = 0.01 - 5e-10

func (j Judge) count(claimed float64) (verdict, note string) {
	if j.Fewest >= 0 && math.Abs(claimed-j.Cost) < tolerance {
		return Right, ""
	}
	said := "the answer is " + play.Decimal(claimed)
	if claimed >= math.MaxInt {
		said = "the answer is " + moves(math.MaxInt) + " or more"
	} else if claimed == math.Trunc(claimed) && !j.priced() {
		said = "the answer is " + moves(int(claimed))
	}
	switch j.Fewest {
	case NoRoute:
		return Wrong, said + ", but the maze has no route"
	case Unknown, Winnable:
		return "", said + fewestUnknown
	}
	return Wrong, said + j.butTheBest(j.priced())
}

// priced reports whether the best route costs other than its moves.
func (j Judge) priced() bool { return j.Fewest > 0 && j.Cost != float64(j.Fewest) }

func (j Judge) butTheBest(byCost bool) string {
	if byCost {
		return ", but the least cost is " + play.Decimal(j.Cost)
	}
	return fmt.Sprintf(", but a shortest route has %d", j.Fewest)
}

const fewestUnknown = ", and the search for the fewest passed a limit"

func (j Judge) route(claim answer.Answer) Grade {
	if j.Fewest > 0 && claim.Times == nil && claim.Moves == j.Route {
		return Grade{Verdict: Optimal, Steps: j.Fewest}
	}
	r := run{claim.Play(j.Game(), j.Grading, j.IsLate), j.Game()}
	if r.GaveUp {
		return Grade{Steps: -1, Left: -1, Note: "playing the route passed the time limit"}
	}
	if r.Won {
		verdict, note := j.win(r)
		return Grade{Verdict: verdict, Steps: r.Made, Note: note}
	}
	g := Grade{Verdict: Unfinished, Steps: r.Made, Left: j.left(r, claim)}
	if r.Unplayed > 0 {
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
	if r.Unplayed == 0 && j.Fewest >= 0 && r.Cost == j.leastCost(r.game) {
		return Optimal, ""
	}
	wins := fmt.Sprintf("the route wins at %s in %s", r.where(), r.moves())
	byCost := r.Cost != play.Cost{Whole: int64(r.Made)} || j.priced()
	switch {
	case r.Unplayed > 0:
		return Overshoot, fmt.Sprintf("%s, and goes on for %d more", wins, r.Unplayed)
	case j.Fewest < 0:
		return "", wins + fewestUnknown
	case byCost:
		wins += " at a cost of " + play.Decimal(r.Cost.Float())
	}
	return Longer, wins + j.butTheBest(byCost)
}

// leastCost is exact, which Cost is not.
func (j Judge) leastCost(game *play.Game) play.Cost {
	if game.Traits.Has(play.UnitCost) {
		return play.Cost{Whole: int64(j.Fewest)}
	}
	return answer.Answer{Moves: j.Route}.Play(game, answer.Grading{}, nil).Cost
}

// left searches only where the search from the start has not settled it. Under
// costs, the rest of the best route need not have the fewest moves.
func (j Judge) left(r run, claim answer.Answer) int {
	spelled := claim.Times == nil && claim.Cells == nil && r.Bumps == 0 && !r.game.Diagonals // so the moves made are its first bytes
	switch {
	case j.Fewest == NoRoute:
		return NoRoute
	case r.game.Traits.Has(play.UnitCost) && (r.Made == 0 || spelled && strings.HasPrefix(j.Route, claim.Moves[:r.Made])):
		return j.Fewest - r.Made
	}
	return j.FewestFrom(r.State)
}

func moves(n int) string { return counted(n, "move") }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
