package solver_test

import (
	"context"
	"errors"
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
		{nil, "0.1.", "R jump R", solver.Unreadable, -1, -1, `"jump" at character 3 is not among the letters U, D, L and R, in which the route began`},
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
