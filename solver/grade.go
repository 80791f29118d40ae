package solver

import (
	"context"
	"errors"

	notation "github.com/mazeq/mazeq/internal/maze/answer"
	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/grade"
	"github.com/mazeq/mazeq/solver/internal/kept"
)

// Grade solves a maze as [Solver.Solve] does, and says what an answer to it is
// worth. A route is replayed under the rules, so every route of the least cost is optimal.
//
// An answer is a route, the least cost as a number, or one of "-1", "no route",
// "no path", "unsolvable", "infeasible" and "impossible". A route keeps to one of
// five notations: UDLR, NSWE, ↑↓←→, up down left right, or north south west east.
// It may have diagonals, and runs such as "R2 D2". Case, quotes, brackets and marks
// such as \boxed{…} do not matter. Any other text is [Unreadable], which is no error.
// [Options.Grading] adds routes of cells and of digits.
//
// The error is that of Solve, or has the code [BadGrading]. With the error of a limit, the Grade still holds
// what replaying has shown. With any other, it has no verdict. Where the result is
// MaybeLonger, neither has an answer that could be judged only by the fewest moves.
// Nor has a route of many thousand moves on ice or among boxes, if the deadline passes as it is played.
func (s *Solver) Grade(ctx context.Context, maze, answer string, opts Options) (Result, Grade, error) {
	return s.Prepare(maze).Grade(ctx, answer, opts)
}

// Grade is [Solver.Grade].
func (p *Puzzle) Grade(ctx context.Context, answer string, opts Options) (Result, Grade, error) {
	p.begin(ctx, opts)
	defer p.end()
	ungraded := Grade{Steps: -1, Left: -1}
	how, err := opts.Grading.even()
	if err != nil {
		return Result{}, ungraded, err
	}
	result, err := p.solve(kept.ItsMoves)
	if err != nil && !passedLimit(err) {
		return Result{}, ungraded, err
	}

	var leftErr error
	judge := grade.Judge{
		Fewest:  fewestOf(result, err),
		Grading: how,
		Dialect: notation.DialectOf(p.solver.legend),
		Game:    p.validGame,
		FewestFrom: func(from play.State) (moves int) {
			moves, leftErr = p.movesLeft(from, result.MaybeLonger)
			if leftErr != nil {
				return grade.Unknown
			}
			return moves
		},
		IsLate: func() bool {
			leftErr = ctx.Err()
			return leftErr != nil
		},
	}
	if !result.MaybeLonger {
		judge.Route, judge.Cost = result.Route, result.Cost
	}
	g := judge.Grade(answer)
	if leftErr != nil && !budget.IsLimit(leftErr) {
		return Result{}, ungraded, leftErr
	}
	if leftErr != nil && err == nil {
		result.Unknown |= FactMovesLeft
	}
	if err != nil && g.Left >= 0 { // the answer has shown the way
		result.SurelyWinnable = true
	}
	if err == nil && opts.Analyze { // last, since it may use up the time
		result, err = p.analyzed(result)
		if err != nil {
			return Result{}, ungraded, err
		}
	}
	return result, Grade{Verdict(g.Verdict), g.Steps, g.Left, g.Note, how.Accepts(g.Verdict)}, err
}

// passedLimit is budget.IsLimit for an error of Solve.
func passedLimit(err error) bool {
	public, ok := errors.AsType[*Error](err)
	return ok && public.Code == MemoryLimit || budget.IsLimit(err)
}

func fewestOf(result Result, limit error) int {
	switch {
	case result.MaybeLonger:
		return grade.Winnable
	case result.Solved:
		return result.Steps
	case limit == nil:
		return grade.NoRoute
	case result.SurelyWinnable:
		return grade.Winnable
	}
	return grade.Unknown
}

// movesLeft returns the fewest moves that win from a state, or -1.
func (p *Puzzle) movesLeft(from play.State, briefly bool) (moves int, err error) {
	var winnable bool
	if b := p.onBoard(); b != nil && !briefly {
		moves, winnable, err = fewestOnBoard(b, p.game, from)
	} else {
		var route string
		l := p.onLevel()
		if briefly {
			l = l.Briefly()
		}
		route, winnable, err = l.ShortestFrom(from)
		moves = play.Count(route)
	}
	if err != nil {
		p.release()
	}
	if !winnable {
		return -1, err
	}
	return moves, err
}
