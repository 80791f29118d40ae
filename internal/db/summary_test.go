package db_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func wantText(t *testing.T, text string, has []string, lacks ...string) {
	t.Helper()
	for _, part := range has {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
	for _, part := range lacks {
		if strings.Contains(text, part) {
			t.Errorf("%q in:\n%s", part, text)
		}
	}
}

func TestASummaryDescribesTheNewestVersion(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	f.send("b", locked)
	wantText(t, f.summary(), []string{"key_unreachable"}, "Reused", "Losable", "Answers")
	f.send("b", mended)
	wantText(t, f.summary(), []string{"has 1 result: 1 solved.", "also has 1 result of earlier versions", "4 to 4"}, "key_unreachable")
	f.send("b", locked)
	wantText(t, f.summary(), []string{"has 1 result: 1 unsolvable.", "key_unreachable"}, "Steps")
}

func TestASummaryCountsVerdicts(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	answer := func(model, text string) job.Job {
		return job.Job{ID: "x", Maze: "0.1.", Meta: strconv.Quote(model), Answer: &text}
	}
	f.send("b", answer("one", "RR"), answer("two", "RR"), job.Job{ID: "bad", Maze: "0?1", Answer: new("RR")})
	f.send("b", answer("three", "RRRL"))
	wantText(t, f.summary(), []string{"Answers: 2 of 4 correct, 1 with no verdict", "optimal         2\n", "overshoot       1  e.g. x: "},
		"Reused", "Duplicates")

	edited := answer("one", "RR")
	edited.Maze = "0..1"
	f.send("b", edited)
	wantText(t, f.summary(), []string{"also has 3 results", "Answers: 0 of 2 correct", "unfinished"}, "optimal", "overshoot")
}

// withTrap marks analysed results as losable.
func withTrap(results []job.Result) []job.Result {
	for i := range results {
		results[i].Losable, results[i].TrapSteps, results[i].TrapRoute = true, 3, "RLL"
	}
	return results
}

func TestASummaryCountsLosableMazes(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	f.send("b", job.Job{ID: "safe", Maze: "01", Analyze: true})
	wantText(t, f.summary(), nil, "Losable")
	f.save(withTrap(f.message("b", job.Job{ID: "trap", Maze: "0.1", Analyze: true})))
	f.send("b", job.Job{ID: "copy", Maze: "01"})
	wantText(t, f.summary(), []string{"Losable: 1 of 3 solved mazes, and not known for 1\n  e.g. trap can be lost in 3 moves", "Duplicates: 1 maze"})
}
