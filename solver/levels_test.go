package solver_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/gen/sift"
	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/solver"
)

// A referee holds the solver to the oracle under one set of rules.
type referee struct {
	rules     solver.Rules
	solver    *solver.Solver
	maxStates int // 0 for no limit
}

func newReferee(t failer, rules solver.Rules) referee {
	return referee{rules: rules, solver: newSolver(t, rules)}
}

// judge says how the solver is wrong about a level, which may be invalid.
func (r referee) judge(level string) error {
	m := oracle.New(r.rules, level)
	m.MaxStates = r.maxStates
	got, err := r.solver.Solve(context.Background(), level, solver.Options{Analyze: true})
	if checked := r.solver.Check(level); faultOf(checked) != m.Fault || faultOf(err) != m.Fault {
		return fmt.Errorf("got %q from Check and %q from Solve, want %q", faultOf(checked), faultOf(err), m.Fault)
	}
	if err != nil {
		return nil //nolint:nilerr // the level is invalid, and rightly refused
	}
	if err := m.Check(got); err != nil {
		return err
	}
	plain, err := r.solver.Solve(context.Background(), level, solver.Options{})
	if err != nil || plain.Solved != got.Solved || plain.Route != got.Route || plain.Reason != got.Reason {
		return errors.Join(err, fmt.Errorf("analysis changes the answer\nfrom %+v\n  to %+v", plain, got))
	}
	if some, err := r.solver.Solve(context.Background(), level, solver.Options{AnyRoute: true}); some != plain {
		return errors.Join(err, fmt.Errorf("any route is not the shortest of an easy level\nfrom %+v\n  to %+v", plain, some))
	}
	terse, err := r.solver.Solve(context.Background(), level, solver.Options{SkipRoute: true})
	if plain.Route, plain.KeyOrder = "", ""; terse != plain {
		return errors.Join(err, fmt.Errorf("skipping the route changes the answer\nfrom %+v\n  to %+v", plain, terse))
	}
	return nil
}

func faultOf(err error) solver.Code {
	if fault, ok := errors.AsType[*solver.Error](err); ok {
		return fault.Code
	}
	return ""
}

func isDisagreement(err error) bool { return err != nil && !errors.Is(err, oracle.ErrTooLarge) }

// agree fails with the plainest form of a level on which the solver is wrong.
// It reports whether the oracle could answer.
func (r referee) agree(t failer, level string) (answered bool) {
	t.Helper()
	err := r.judge(level)
	if isDisagreement(err) {
		level = r.simplify(level)
		t.Fatalf("rules %+v\n%s\n%v", r.rules, level, r.judge(level))
	}
	return err == nil
}

// simplify turns each cell to wall or floor, if the solver then stays wrong.
func (r referee) simplify(level string) string {
	cells := []rune(level)
	for _, plain := range r.rules.Floor + r.rules.Wall {
		for at, symbol := range cells {
			cells[at] = plain
			if symbol == '\n' || !isDisagreement(r.judge(string(cells))) {
				cells[at] = symbol
			}
		}
	}
	return string(cells)
}

func TestLevelFamilies(t *testing.T) {
	t.Parallel()
	tryFamilies(t, 1)
}

func tryFamilies(t *testing.T, times int) {
	for _, c := range []struct {
		family      string
		size, count int
		startKeys   string
	}{
		{"dungeon", 3, 6, ""}, {"dungeon", 5, 2, "k"}, {"picnic", 4, 2, ""}, {"machine", 3, 10, ""}, {"machine", 6, 2, ""},
		{"rubble", 12, 10, "*"}, {"rubble", 6, 10, "***"},
		{"lattice", 1, 1, ""}, {"lattice", 6, 10, ""}, {"terrain", 9, 10, ""}, {"ice", 10, 10, ""}, {"boxes", 2, 2, ""},
	} {
		family := gen.FindLevelFamily(c.family)
		rules := sift.RulesOf(family)
		rules.StartKeys = c.startKeys
		r := newReferee(t, rules)
		for i := range some(c.count * times) {
			r.agree(t, family.Level(c.size, 1, i))
		}
	}
}

// In each of these, a move that looks useless is not.
func TestSubtleLevels(t *testing.T) {
	r := newReferee(t, preset(t, "dungeon"))
	for _, level := range []string{
		"Ks_k01",            // the door leads nowhere, but is the only way to enter the switch again
		"Ks_k0/#_###/#1###", // so it is where the level depends on it
	} {
		r.agree(t, rows(level))
	}
}

// No set may be held in one machine word. In a corridor the order is forced, so
// the oracle can still list every state.
func TestMoreThanAWordOfThings(t *testing.T) {
	t.Parallel()
	r := newReferee(t, preset(t, "dungeon"))
	for _, n := range []int{65, 63, 64, 130}[:some(4)] {
		many := func(symbols string) string { return strings.Repeat(symbols, n) }
		for _, level := range []string{
			"0" + many("kK") + "1",
			"0" + many("kK") + "K1",
			"0" + many("k") + many("K") + "1",
			"1K" + many("Kk") + "0k",
			"K0" + many("kK") + "1",
			"0" + many("$") + "1",
			"$0" + many(">$") + "1",
			"0" + many("$") + "1$",
			"0" + many(">kK$") + "s_1",
			"1@#0" + many("k$K") + "Aa@",
			"0" + many("sS") + "1",
		} {
			r.agree(t, level)
		}
	}
}
