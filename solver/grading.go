package solver

import "github.com/mazeq/mazeq/internal/maze/answer"

// Grading says how answers are read and judged, as a benchmark may have it. The zero value works.
type Grading struct {
	// Expect is "route" or "count", and makes an answer of the other form
	// [Unreadable]. "No route" is always allowed. Default: "any".
	Expect string `json:"expect,omitempty"`

	// Accept has further verdicts that are correct, out of "longer" and
	// "overshoot", with a comma between.
	Accept string `json:"accept,omitempty"`

	// Bump is what a move does that is not allowed. Under "stay" it counts, costs 1
	// and changes nothing, and under "stay-at-edge" only a move off the maze does.
	// Default: "illegal", which ends the route.
	Bump string `json:"bump,omitempty"`

	// Cells is "row,column" or "x,y". An answer of pairs of whole numbers is then
	// a route, as the cells on which its moves end. It may begin with the start.
	Cells string `json:"cells,omitempty"`

	// CountFrom is the number of the first row and column in such pairs: "0" or "1". Default: "0".
	CountFrom string `json:"count_from,omitempty"`

	// Actions are the moves that the digits from 0 stand for, such as "LDRU". An
	// answer of digits is then a route. It cannot be set with Cells.
	Actions string `json:"actions,omitempty"`
}

// BadGrading is the code of an [Error] for a [Grading] with a value that is not known.
const BadGrading Code = "bad_job"

func (g Grading) even() (answer.Grading, error) {
	how, err := answer.Grading(g).Even()
	if err != nil {
		return how, &Error{Code: BadGrading, Reason: err.Error()}
	}
	return how, nil
}
