package solver_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

func picnic() string { return gen.FindLevelFamily("picnic").Level(300, 1, 0) }

func TestAnyRouteWinsWhereTheShortestIsOutOfReach(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	dungeon, rng := preset(t, "dungeon"), rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		rules solver.Rules
		level string
	}{
		"items":      {dungeon, picnic()},
		"costs":      {with(dungeon, func(r *solver.Rules) { r.Costs = "$=3" }), picnic()},
		"diagonals":  {with(dungeon, func(r *solver.Rules) { r.Diagonals, r.DiagonalCost = "clear", "sqrt2" }), picnic()},
		"ice":        {with(dungeon, func(r *solver.Rules) { r.Floor, r.Ice = ".,", "," }), strings.ReplaceAll(picnic(), ".....", "..,..")},
		"a lattice":  {asLattice(dungeon), strings.Repeat(".", 61) + "\n.0.1" + strings.Repeat(".", 57) + strewnLattice(rng)},
		"kept keys":  {solver.Rules{Floor: ".", Start: "0", Keys: letters, Goal: solver.GoalAllKeys}, scatter(rng, shape{40, 40}, "0"+strings.Repeat(letters, 3), ".")},
		"many boxes": {preset(t, "sokoban"), "@" + strings.Repeat(" ", 12) + strings.Repeat("\n  $ .   . $  \n             ", 9)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, level, opts := newSolver(t, c.rules), c.level, solver.Options{AnyRoute: true}
			got, err := s.Solve(t.Context(), level, opts)
			if err != nil || !got.Solved || !got.MaybeLonger {
				t.Fatalf("got %+v, %v", got, err)
			}
			// The route that it found itself is no better known to be optimal.
			again, grade, err := s.Grade(t.Context(), level, got.Route, opts)
			if err != nil || again != got || grade.Verdict != "" || grade.Steps != got.Steps || !strings.HasPrefix(grade.Note, "the route wins") {
				t.Errorf("got %+v, %+v, %v; want %+v with no verdict", again, grade, err, got)
			}
		})
	}
}

// strewnLattice returns 28 rows of 30 cells with no walls, and an item on one in three.
func strewnLattice(rng *rand.Rand) (rows string) {
	for range 28 {
		rows += "\n" + strings.Repeat(".", 61) + "\n."
		for range 30 {
			rows += []string{"..", "..", "$."}[rng.IntN(3)]
		}
	}
	return rows + "\n" + strings.Repeat(".", 61)
}

func TestTheLengthOfAnyRouteIsNotTakenForTheFewest(t *testing.T) {
	p, opts := newSolver(t, preset(t, "dungeon")).Prepare(picnic()), solver.Options{AnyRoute: true, Analyze: true}
	got, err := p.Solve(t.Context(), opts)
	if err != nil || !got.MaybeLonger || got.OpenSteps != -1 || !got.Unknown.Has(solver.FactOpenSteps) || got.Unknown.Has(solver.FactLosable) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for answer, want := range map[string]solver.Verdict{strconv.Itoa(got.Steps): "", "no route": solver.Wrong, got.Route[:9]: solver.Unfinished} {
		if _, grade, err := p.Grade(t.Context(), answer, opts); err != nil || grade.Verdict != want || grade.Left != -1 {
			t.Errorf("%s: got %+v, %v; want %q", answer, grade, err, want)
		}
	}
	if got, err := p.Solve(t.Context(), solver.Options{MemoryLimit: 1 << 20}); err == nil || !got.SurelyWinnable {
		t.Errorf("without the option, the same puzzle gives %+v, %v", got, err)
	}
}

func TestAnyRouteChangesNoAnswerAmongManyKeysThatIsQuick(t *testing.T) {
	s, rng := newSolver(t, preset(t, "all-keys")), rand.New(rand.NewPCG(2, 2))
	for range 300 {
		level := scatter(rng, shape{6, 9}, "@abcdefghBDFHJ", "..#")
		want, _ := s.Solve(t.Context(), level, solver.Options{})
		if got, err := s.Solve(t.Context(), level, solver.Options{AnyRoute: true}); err != nil || got != want {
			t.Fatalf(" got %+v, %v\nwant %+v\n%s", got, err, want, level)
		}
	}
}
