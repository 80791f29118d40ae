package db_test

import (
	"slices"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
)

func TestCompare(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	rules := func(text string) *job.Rules {
		r, err := job.ParseRules(text)
		testkit.Check(t, err)
		return r
	}
	maze := func(id, maze string) job.Job { return job.Job{ID: id, Maze: maze} }
	f.send("old", maze("reverted", "0#1"))
	f.send("old", maze("removed", "01"), maze("broke", "01"), maze("invalid", "01"), maze("fixed", "0#1"), maze("longer", "01"),
		maze("shorter", "0.1"), maze("edited", "01"), maze("same", "01"), maze("losable", "01"), maze("reverted", "01"), maze("status", "0#1"),
		maze("rules", "01"), maze("respelled", "01"), job.Job{ID: "answered", Maze: "01", Answer: new("L")})
	f.send("old", maze("reverted", "0#1"))
	f.save(withTrap(f.message("old", job.Job{ID: "still losable", Maze: "01", Analyze: true})))

	f.send("new", maze("added", "01"), maze("broke", "0#1"), maze("invalid", "0?1"), maze("fixed", "01"), maze("longer", "0.1"),
		maze("shorter", "01"), maze("edited", "10"), maze("same", "01"), maze("reverted", "0#1"), maze("status", "0?1"),
		job.Job{ID: "rules", Maze: "01", Rules: rules(`"letters"`)},
		job.Job{ID: "respelled", Maze: "01", Rules: rules(`{"wall":"#","floor":".","start":"0","exit":"1","keys":"fedcba","doors":"FEDCBA"}`)},
		job.Job{ID: "answered", Maze: "01", Answer: new("R")})
	f.save(withTrap(f.message("new", job.Job{ID: "losable", Maze: "0.1", Analyze: true}, job.Job{ID: "still losable", Maze: "01", Analyze: true})))

	compare := func(after string, most int) (lines []string) {
		for c, err := range f.db.Compare(t.Context(), "old", "new", after) {
			testkit.Check(t, err)
			if c.HasEarlierVersions() != (c.ID == "reverted") {
				t.Errorf("%s: earlier versions is %t", c.ID, c.HasEarlierVersions())
			}
			lines = append(lines, c.ID+"="+string(c.Kind))
			if len(lines) == most {
				break
			}
		}
		return lines
	}
	want := []string{
		"added=added", "answered=", "broke=broke", "edited=edited", "fixed=fixed", "invalid=broke", "longer=longer", "losable=losable", "removed=removed",
		"respelled=", "reverted=", "rules=edited", "same=", "shorter=shorter", "status=edited", "still losable=",
	}
	if got := compare("broke", 2); !slices.Equal(got, want[3:5]) {
		t.Errorf("a page has %q", got)
	}
	if got := compare("", -1); !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}

func TestASideIsAnalyzedIfAnyOfItsRowsIs(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	for i, id := range []string{"first", "second"} {
		rows := f.message("b", job.Job{ID: id, Maze: "01", Answer: new("R")}, job.Job{ID: id, Maze: "01", Answer: new("L")})
		rows[i].Analyze, rows[i].Unknown = true, solver.FactLosable
		f.save(rows)
	}
	var analyzed []bool
	for c, err := range f.db.Compare(t.Context(), "b", "b", "") {
		testkit.Check(t, err)
		analyzed = append(analyzed, c.New.Analyzed)
	}
	if !slices.Equal(analyzed, []bool{true, true}) {
		t.Errorf("got %v", analyzed)
	}
}
