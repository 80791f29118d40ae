package solver_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/oracle"
	"github.com/mazeq/mazeq/solver"
)

// drawMap has walls in blocks, so that there is open ground between their corners.
func drawMap(rng *rand.Rand, size shape) string {
	cells := []rune(strings.Repeat(".", size.height*size.width))
	for range rng.IntN(1 + len(cells)/8) {
		top, left, height, width := rng.IntN(size.height), rng.IntN(size.width), 1+rng.IntN(1+rng.IntN(4)), 1+rng.IntN(1+rng.IntN(4))
		for row := top; row < min(top+height, size.height); row++ {
			for column := left; column < min(left+width, size.width); column++ {
				cells[row*size.width+column] = '@'
			}
		}
	}
	return joinRows(cells, size.width)
}

func TestManyRoutesOnOneMap(t *testing.T) {
	t.Parallel()
	rng, rules := rand.New(rand.NewPCG(5, 6)), preset(t, "moving-ai")
	for range some(60) {
		size := []shape{{3, 4}, {12, 12}, {9, 70}, {25, 20}}[rng.IntN(4)]
		maze := drawMap(rng, size)
		place := func() string { return fmt.Sprint(rng.IntN(size.height+1)-1, ",", rng.IntN(size.width*10+1)/10) } // now and then outside
		var shared *solver.Puzzle
		for range 15 {
			rules.StartAt, rules.ExitAt = place(), place()
			s := newSolver(t, rules)
			if shared == nil {
				shared = s.Prepare(maze)
			}
			shared = shared.Under(s)
			got, err := shared.Solve(t.Context(), solver.Options{Analyze: true})
			alone, aloneErr := s.Solve(t.Context(), maze, solver.Options{Analyze: true})
			m := oracle.New(rules, maze)
			if got != alone || faultOf(err) != faultOf(aloneErr) || faultOf(err) != m.Fault {
				t.Fatalf("from %s to %s\n%s\nshared: %+v, %v\n alone: %+v, %v", rules.StartAt, rules.ExitAt, maze, got, err, alone, aloneErr)
			}
			if err == nil {
				err = m.Check(got)
			}
			if err != nil && m.Fault == "" {
				t.Fatalf("from %s to %s\n%s\n%v", rules.StartAt, rules.ExitAt, maze, err)
			}
		}
	}
}

func TestUnderOtherRulesNothingIsShared(t *testing.T) {
	rules := with(preset(t, "moving-ai"), func(r *solver.Rules) { r.StartAt, r.ExitAt = "0,0", "0,2" })
	puzzle := newSolver(t, rules).Prepare(".T.\n...")
	around, _ := puzzle.Solve(t.Context(), solver.Options{})
	rules.Wall, rules.Floor = "@", ".T"
	through, _ := puzzle.Under(newSolver(t, rules)).Solve(t.Context(), solver.Options{})
	if around.Route != "DRRU" || through.Route != "RR" {
		t.Errorf("got %q and %q", around.Route, through.Route)
	}
}
