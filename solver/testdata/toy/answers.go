package picture

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/solver"
)

var (
	springs  = solver.Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "a", Doors: "A", Springs: "z", OneWay: "^v<>"}
	wrapping = solver.Rules{Wall: "#", Floor: ".", Start: "0", Exit: "1", Keys: "k", Doors: "K", Spent: "k", Wrap: "yes"}
)

func TestToyAnswers(t *testing.T) {
	for _, c := range []struct {
		rules              solver.Rules
		maze, answer, want string
	}{
		{springs, "0z.z.1", "RRR", "route RRR, trap , stood 0; optimal, 0 left"},
		{springs, "0z.z.1", "R", "route RRR, trap , stood 0; unfinished, 2 left"},
		{springs, "1.z.0", "LLRLL", "route LLL, trap , stood 0; longer, 0 left"},
		// The spring throws one past the mouth of the way down, in both directions.
		{springs, "0.z../##1##", "no route", "route , trap , stood 4; right, -1 left"},
		{springs, ".Az.0/##1##", "3", "route LLD, trap , stood 0; right, -1 left"},
		{springs, "1.0z./###v#/###.#", "RLD", "route LL, trap RLD, stood 0; unfinished, -1 left"},
		{wrapping, "0.#.1", "L", "route L, trap , stood 0; optimal, 0 left"},
		{wrapping, "0kK#1K", "RR", "route RLLL, trap RR, stood 0; unfinished, -1 left"},
		{wrapping, "0.#1K", "L", "route , trap , stood 2; illegal, -1 left"},
	} {
		r := solve(t, c.rules, c.maze, c.answer)
		got := fmt.Sprintf("route %s, trap %s, stood %d; %s, %d left", r.Route, r.TrapRoute, r.ReachableCells, r.Grade.Verdict, r.Grade.Left)
		if !r.Unknown.Has(solver.FactOpenSteps) || !r.Unknown.Has(solver.FactMeasures) {
			t.Errorf("%s has facts from methods that assume four ways: %+v", c.maze, r.Result)
		}
		if got != c.want {
			t.Errorf("%s, %s:\n got %s\nwant %s", c.maze, c.answer, got, c.want)
		}
	}
}

func TestToyPictures(t *testing.T) {
	scene := solve(t, springs, "0z.z.1")
	if text := render(t, "plain", scene); !strings.Contains(text, "spring") {
		t.Errorf("the legend lacks it:\n%s", text)
	}
	figure, err := NewFigure(t.Context(), scene, 600)
	if err != nil || len(figure.Film.Events) != 3 || figure.Film.Events[2].Column != 4 {
		t.Errorf("the film is %+v, %v", figure.Film, err)
	}
}
