package solver_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/solver"
)

// wander makes a route that mostly keeps to the rules, and often follows a shortest one at first.
func wander(rng *rand.Rand, m *oracle.Maze, shortest string) string {
	moves := []rune(shortest)
	route := string(moves[:rng.IntN(len(moves)+1)*rng.IntN(2)])
	for range rng.IntN(20) {
		longer := route + string([]rune("UDLR↖↗↙↘")[rng.IntN(4<<rng.IntN(2))])
		if m.Allows(longer) || rng.IntN(20) == 0 {
			route = longer
		}
	}
	return route
}

func TestAnswersToMazesOfKeptKeys(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rules := drawRules(t, rapid.IntRange(0, 8).Draw(t, "kinds"))
		size := rapid.SampledFrom([][2]int{{3, 5}, {8, 9}, {12, 12}, {2, 70}}).Draw(t, "size")
		maze := drawMaze(t, rules, size[0], size[1])
		m, s := oracle.New(rules, maze), newSolver(t, rules)
		solved, _ := s.Solve(t.Context(), maze, solver.Options{})
		route := wander(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "walk"), 0)), m, solved.Route)
		_, got, err := s.Grade(t.Context(), maze, route, solver.Options{})
		want := m.Grade(route, "")
		want.Note = got.Note
		if got != want || err != nil {
			t.Fatalf("rules %+v\n%s\n%q: got %+v, %v\nwant %+v", rules, maze, route, got, err, want)
		}
	})
}

func TestAnswersToLevels(t *testing.T) {
	t.Parallel()
	rng, verdicts := rand.New(rand.NewPCG(2, 0)), map[solver.Verdict]int{}
	for i := range some(1000) {
		rules, level := terrains[i%3].draw(rng)
		m, s, opts := oracle.New(rules, level), newSolver(t, rules), solver.Options{Analyze: i%4 == 0}
		opts.Grading.Bump = []string{"", "stay", "stay-at-edge"}[rng.IntN(3)]
		solved, solveErr := s.Solve(t.Context(), level, opts)
		route := "R"
		want := solver.Grade{Steps: -1, Left: -1}
		if m.Fault == "" {
			route = wander(rng, m, solved.Route)
			want = m.Grade(route, opts.Grading.Bump)
			if cells, same := m.Cells(route); cells != "" && rng.IntN(4) == 0 {
				route, want, opts.Grading.Cells = cells, m.Grade(same, ""), "row,column"
			}
		}
		result, got, err := s.Grade(t.Context(), level, route, opts)
		want.Note = got.Note
		needsNote := m.Fault == "" && !got.Verdict.Correct()
		if got != want || needsNote != (got.Note != "") || result != solved || faultOf(err) != faultOf(solveErr) {
			t.Fatalf("rules %+v\n%s\n%q: got %+v, %v\nwant %+v\n got %+v\nwant %+v", rules, level, route, got, err, want, result, solved)
		}
		verdicts[got.Verdict]++
	}
	for _, verdict := range []solver.Verdict{solver.Optimal, solver.Longer, solver.Overshoot, solver.Illegal, solver.Unfinished} {
		if verdicts[verdict] == 0 {
			t.Errorf("no answer was %s", verdict)
		}
	}
}
