package store_test

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/store"
)

func TestALargeMazeIsStoredOnceAndReadsWhole(t *testing.T) {
	t.Parallel()
	s, url := newStore(t)
	maze := "0" + strings.Repeat(".", 10_000) + "1"
	wantWhole := func(own string) {
		t.Helper()
		for _, view := range []string{"results", "latest"} {
			testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq."+view+" WHERE maze = '"+maze+"'", "3")
		}
		if got := only(t, s, "2").Maze; got != maze {
			t.Errorf("the maze comes back with %d bytes", len(got))
		}
		testkit.WantSQL(t, url, "SELECT count(maze), (SELECT count(*) FROM mazeq.mazes) FROM mazeq.result_rows", own+"|1")
		wantCountsToMatch(t, url)
	}
	failed := store.Public(newJob("2", maze, false).Failure(job.TimeLimit, "late"))
	save(t, s, solve(t, newJob("1", maze, false)), failed, solve(t, newJob("3", maze, false)))
	wantWhole("0")
	save(t, s, solve(t, newJob("1", maze, false))) // it gains nothing, so it stays as it is
	wantWhole("0")
	save(t, s, solve(t, newJob("1", maze, true)), solve(t, newJob("3", maze, true)))
	wantWhole("0")
	testkit.WantSQL(t, url, "SELECT count(losable) FROM mazeq.results", "2")

	bare := solve(t, newJob("2", maze, false))
	bare.Maze = ""
	save(t, s, bare)
	testkit.WantSQL(t, url, "SELECT status, length(maze) FROM mazeq.results WHERE id = '2'", "solved|10002")

	_, err := s.Delete(t.Context(), "b")
	testkit.Check(t, err)
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.mazes", "0")
}
