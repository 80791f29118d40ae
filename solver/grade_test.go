package solver_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

func TestGrades(t *testing.T) {
	for _, c := range []struct {
		with         func(*solver.Rules)
		maze, answer string
		verdict      solver.Verdict
		steps, left  int
		note         string
	}{
		{nil, "0./.1", "Down, right.", solver.Optimal, 2, 0, ""},
		{nil, "0./.1", "RD", solver.Optimal, 2, 0, ""},
		{nil, "0./.1", "2", solver.Right, -1, -1, ""},
		{nil, "0#1", "infeasible", solver.Right, -1, -1, ""},
		{nil, "0./.1", "1", solver.Wrong, -1, -1, "the answer is 1 move, but a shortest route has 2"},
		{nil, "0#1", "0", solver.Wrong, -1, -1, "the answer is 0 moves, but the maze has no route"},
		{nil, "0.1", "-1", solver.Wrong, -1, -1, "the answer is that there is no route, but there is one of 2 moves"},
		{nil, "0.1.", "R jump R", solver.Unreadable, -1, -1, `"jump" at character 3 is not among the letters U, D, L and R, in which the route began` +
			"; to cut the answer out of a reply, add --extract answer=PATTERN"},
		{nil, "0.1", "RLRR", solver.Longer, 4, 0, "the route wins at row 1, column 3 in 4 moves, but a shortest route has 2"},
		{nil, "0.1.", "RRRL", solver.Overshoot, 2, 0, "the route wins at row 1, column 3 in 2 moves, and goes on for 2 more"},
		{nil, "0.1", "", solver.Unfinished, 0, 2, "the route stops at row 1, column 1 after 0 moves, short of an exit"},
		{nil, "0.#1", "R", solver.Unfinished, 1, -1, "the route stops at row 1, column 2 after 1 move, short of an exit; the maze has no route"},
		{nil, "0#/.1", "RD", solver.Illegal, 0, 2, "move 1, R, walks into wall # at row 1, column 2"},
		{nil, ".0.1", "LL", solver.Illegal, 1, 3, "move 2, L, goes over the edge of the maze from row 1, column 1"},
		{nil, "b0B1", "R", solver.Illegal, 0, 4, "move 1, R, enters door B at row 1, column 3 without key b"},
		{nil, "s0S1", "R", solver.Illegal, 0, 4, "move 1, R, enters gate S at row 1, column 3 while switch s has it shut"},
		{nil, "0>1/...", "RD", solver.Illegal, 1, 1, "move 2, D, leaves one-way cell > at row 1, column 2 other than in its direction"},
		{nil, "0<1/...", "R", solver.Illegal, 0, 4, "move 1, R, enters one-way cell < at row 1, column 2 against its direction"},
		{nil, "$$$01", "R", solver.Illegal, 0, 7, "move 1, R, enters exit 1 at row 1, column 5 without item $ at row 1, column 1 and 2 others"},
		{
			nil, ".K0kK1", "RLLRRR", solver.Illegal, 5, -1,
			"move 6, R, enters door K at row 1, column 5 without key k; by then the maze can no longer be won",
		},
		{
			func(r *solver.Rules) { r.ExitNeeds, r.ClosedExit = "ab", "floor" }, "01ab", "R", solver.Unfinished, 1, 4,
			"the route stops at row 1, column 2 after 1 move, on an exit but without the keys ab",
		},
		{
			func(r *solver.Rules) { r.Goal = solver.GoalCollect }, "$0$", "L", solver.Unfinished, 1, 2,
			"the route stops at row 1, column 1 after 1 move, without item $ at row 1, column 3",
		},
		{
			func(r *solver.Rules) { r.Goal, r.Spent, r.Items = solver.GoalAllKeys, "", "" }, "a0b", "L", solver.Unfinished, 1, 2,
			"the route stops at row 1, column 1 after 1 move, without key b",
		},
		{
			func(r *solver.Rules) { r.StartAt = "0,0" }, "#1", "R", solver.Illegal, 0, -1,
			`move 1, R, cannot be made, since start_at "0,0" is on wall # at row 1, column 1; the maze has no route`,
		},
		{func(r *solver.Rules) { r.ExitAt = "0,0" }, "0.", "", solver.Optimal, 0, 0, ""},
	} {
		rules := preset(t, "dungeon")
		if c.with != nil {
			c.with(&rules)
		}
		want := solver.Grade{Verdict: c.verdict, Steps: c.steps, Left: c.left, Note: c.note}
		if _, got, err := newSolver(t, rules).Grade(t.Context(), rows(c.maze), c.answer, solver.Options{}); got != want || err != nil {
			t.Errorf("%s, %q:\n got %+v, %v\nwant %+v", c.maze, c.answer, got, err, want)
		}
	}
}

func TestGradesUnderOtherMovesAndGradings(t *testing.T) {
	plain := solver.Rules{Wall: "#", Floor: ".~i", Start: "0", Exit: "1", Boxes: "o", Ice: "i", Costs: "~=3"}
	octile, squeezing, between := plain, plain, preset(t, "dungeon")
	octile.Diagonals, octile.DiagonalCost, squeezing.Diagonals, between.Walls = "clear", "sqrt2", "one-corner", "between"
	none, cells := solver.Grading{}, solver.Grading{Cells: "row,column"}
	const lattice = "#####/#0#1#/#.#.#/#...#/#####"
	for _, c := range []struct {
		rules        solver.Rules
		how          solver.Grading
		maze, answer string
		want         string
	}{
		{plain, none, "0~1/...", "RR", "optimal true 2 0 "},
		{plain, none, "0~1/...", "DRRU", "optimal true 4 0 "},
		{plain, none, "0~~1/....", "R3", "longer false 3 0 the route wins at row 1, column 4 in 3 moves at a cost of 7, but the least cost is 5"},
		{plain, none, "0~~1/....", "D", "unfinished false 1 4 the route stops at row 2, column 1 after 1 move, short of an exit"},
		{plain, none, "0~~1/....", "", "unfinished false 0 3 the route stops at row 1, column 1 after 0 moves, short of an exit"},
		{plain, none, "0~1", "2", "wrong false -1 -1 the answer is 2, but the least cost is 4"},
		{octile, none, "0./.1", "1.42", "right true -1 -1 "},
		{octile, none, "0./.1", "1.4", "wrong false -1 -1 the answer is 1.4, but the least cost is 1.41421356"},
		{octile, none, "0.1", "2.01", "wrong false -1 -1 the answer is 2.01, but a shortest route has 2"},
		{octile, none, "0#/.1", "SE", "illegal false 0 2 move 1, ↘, cuts the corner of wall # at row 1, column 2"},
		{squeezing, none, "0#/o1", "↘", "illegal false 0 -1 move 1, ↘, squeezes between the box at row 2, column 1 and wall # at row 1, column 2; the maze has no route"},
		{octile, none, "0.1/.o.", "↘", "illegal false 0 2 move 1, ↘, meets the box at row 2, column 2, which only a straight move can push"},
		{plain, solver.Grading{Bump: "stay"}, "0./.1", "↘", "illegal false 0 2 move 1, ↘, is diagonal, and the rules have no such moves"},
		{plain, none, "0o.o/1...", "RR", "illegal false 1 2 move 2, R, pushes the box at row 1, column 3 into the box at row 1, column 4"},
		{plain, none, "10o", "R", "illegal false 0 1 move 1, R, pushes the box at row 1, column 3 over the edge of the maze"},
		{preset(t, "sokoban"), none, "@$ .", "R", "unfinished false 1 1 the route stops at row 1, column 2 after 1 move, with no box on 1 target"},
		{between, none, lattice, "R", "illegal false 0 3 move 1, R, walks into the wall at the right side of row 1, column 1 of the cells"},
		{between, cells, lattice, "1,0 1,1 0,1", "optimal true 3 0 "},
		{plain, cells, "0ii1", "0,3", "optimal true 1 0 "},
		{plain, cells, "0ii1", "0,1", "illegal false 0 1 move 1 is to end at row 1, column 2, but no move leads there from row 1, column 1"},
		{plain, cells, "0#/.1", "0,0 0,1", "illegal false 0 2 move 1, R, walks into wall # at row 1, column 2"},
		{plain, cells, "01", "9,9", "illegal false 0 1 move 1 goes from row 1, column 1 to a cell outside the maze"},
		{
			plain, solver.Grading{Bump: "stay-at-edge", Accept: "overshoot, longer"}, "0.1", "U2 R2",
			"longer true 4 0 the route wins at row 1, column 3 in 4 moves (2 bumps), but a shortest route has 2",
		},
	} {
		_, g, err := newSolver(t, c.rules).Grade(t.Context(), rows(c.maze), c.answer, solver.Options{Grading: c.how})
		if got := fmt.Sprintf("%s %t %d %d %s", g.Verdict, g.Correct(), g.Steps, g.Left, g.Note); got != c.want || err != nil {
			t.Errorf("%s, %q:\n got %s, %v\nwant %s", c.maze, c.answer, got, err, c.want)
		}
	}
	_, _, err := newSolver(t, plain).Grade(t.Context(), "01", "R", solver.Options{Grading: solver.Grading{Bump: "bounce"}})
	if faultOf(err) != solver.BadGrading {
		t.Errorf("with a grading that is not known: %v", err)
	}
}

func TestGradingPastALimitKeepsWhatIsKnown(t *testing.T) {
	s := newSolver(t, preset(t, "dungeon"))
	level := gen.FindLevelFamily("picnic").Level(100, 1, 0)
	past, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	for ctx, opts := range map[context.Context]solver.Options{past: {}, t.Context(): {MemoryLimit: 1}} {
		for answer, want := range map[string]solver.Verdict{strings.Repeat("U", 30): solver.Illegal, "": solver.Unfinished, "?": solver.Unreadable, "9": ""} {
			_, got, err := s.Grade(ctx, level, answer, opts)
			passed := errors.Is(err, context.DeadlineExceeded) || faultOf(err) == solver.MemoryLimit
			if !passed || got.Verdict != want || got.Left != -1 || strings.Contains(got.Note, "passed a limit") == (want == solver.Unreadable) {
				t.Errorf("%q: got %+v, %v; want %q", answer, got, err, want)
			}
		}
	}
}

func TestACancelledGradeHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, got, err := newSolver(t, preset(t, "classic")).Grade(ctx, "0.1", "U", solver.Options{})
	if got.Verdict != "" || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", got, err)
	}
}

// The start is beside the exit, and the portal leads to a large dungeon before another.
func TestALimitOnTheMovesLeftIsNoError(t *testing.T) {
	far := strings.Replace(gen.FindLevelFamily("dungeon").Level(48, 1, 0), "0", "@", 1)
	width := strings.IndexByte(far, '\n')
	level := "10>@" + strings.Repeat("#", width-4) + "\n" + strings.Repeat("#", width) + "\n" + far
	s := newSolver(t, preset(t, "dungeon"))
	for memory := int64(16 << 10); memory < 1<<30; memory += memory / 8 {
		result, got, err := s.Grade(t.Context(), level, "RR", solver.Options{MemoryLimit: memory})
		if err != nil {
			continue
		}
		if !result.Solved || !result.Unknown.Has(solver.FactMovesLeft) || got.Verdict != solver.Unfinished || got.Left != -1 {
			t.Errorf("with %d bytes, got %+v and %+v", memory, result, got)
		}
		return
	}
	t.Error("the level was never solved")
}
