package store_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

func open(t *testing.T, url string) *store.Store {
	t.Helper()
	s, err := store.Open(url)
	testkit.Check(t, err)
	t.Cleanup(s.Close)
	return s
}

func newStore(t *testing.T) (*store.Store, string) {
	t.Helper()
	url := testkit.Database(t)
	s := open(t, url)
	testkit.Check(t, s.Migrate(t.Context()))
	return s, url
}

func newJob(id, maze string, analyze bool) *job.Job {
	return &job.Job{Batch: "b", ID: id, Maze: maze, Rules: job.Classic(), Analyze: analyze}
}

func solve(t *testing.T, j *job.Job) store.Result {
	t.Helper()
	r, err := runner.New(time.Minute, runner.DefaultMemory).Solve(t.Context(), j)
	testkit.Check(t, err)
	return store.Public(r)
}

func save(t *testing.T, s *store.Store, results ...store.Result) {
	t.Helper()
	testkit.Check(t, s.Save(t.Context(), results))
}

// only returns the one result of an id.
func only(t *testing.T, s *store.Store, id string) store.Result {
	t.Helper()
	var found []store.Result
	for r, err := range s.Results(t.Context(), store.Filter{Batch: "b", ID: id}) {
		testkit.Check(t, err)
		found = append(found, r)
	}
	if len(found) != 1 {
		t.Fatalf("the id %s has %d results", id, len(found))
	}
	return found[0]
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

// The counts are kept apart from the rows, and must never drift from them.
func wantCountsToMatch(t *testing.T, url string) {
	t.Helper()
	const counts = "SELECT batch, total, solved, unsolvable, invalid, failed, losable, unlosable, answers, graded, correct FROM mazeq.batches ORDER BY 1"
	testkit.WantSQL(t, url, counts, testkit.SQL(t, url, `
		SELECT batch, count(*), count(*) FILTER (WHERE status = 'solved'), count(*) FILTER (WHERE status = 'unsolvable'),
			count(*) FILTER (WHERE status = 'invalid'), count(*) FILTER (WHERE status = 'failed'),
			count(*) FILTER (WHERE losable), count(*) FILTER (WHERE NOT losable),
			count(*) FILTER (WHERE answer IS NOT NULL OR verdict = 'missing'), count(verdict), count(*) FILTER (WHERE verdict IN ('optimal', 'right') OR accepted)
		FROM mazeq.result_rows GROUP BY 1 ORDER BY 1`))
}

func TestALaterResultOnlyMendsARow(t *testing.T) {
	s, url := newStore(t)
	plain, analyzed := newJob("x", "a0A1", false), newJob("x", "a0A1", true)
	for i, step := range []struct {
		result store.Result
		want   string
	}{
		{store.Public(plain.Failure(job.TimeLimit, "")), "failed|time_limit|NULL|0"},
		{store.Public(plain.Failure(solver.MemoryLimit, "")), "failed|memory_limit|NULL|1"},
		{store.Public(job.Lost("b", "x", plain.Digest(), "")), "failed|memory_limit|NULL|1"},
		{solve(t, plain), "solved|NULL|NULL|3"},
		{solve(t, plain), "solved|NULL|NULL|3"},
		{store.Public(analyzed.Failure(job.TimeLimit, "")), "solved|NULL|NULL|3"},
		{solve(t, analyzed), "solved|NULL|a|3"},
		{solve(t, plain), "solved|NULL|a|3"},
	} {
		step.result.Worker = fmt.Sprint(i)
		save(t, s, step.result)
		testkit.WantSQL(t, url, "SELECT status, reason_code, needed_keys, worker FROM mazeq.results", step.want)
		wantCountsToMatch(t, url)
	}

	other := newJob("x", "01", false)
	save(t, s, store.Public(other.Failure(job.Crashed, "")), solve(t, other), solve(t, other))
	testkit.WantSQL(t, url, "SELECT id, steps FROM mazeq.results ORDER BY 2", "x|1", "x|4")

	if deleted, err := s.Delete(t.Context(), "b"); err != nil || deleted != (store.Counts{Solved: 2}) {
		t.Errorf("deleted %+v, %v", deleted, err)
	}
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.batches", "0")
	save(t, s, solve(t, plain))
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.results", "1")
}

func TestOverlappingWriters(t *testing.T) {
	s, url := newStore(t)
	var all []store.Result
	for i := range 300 {
		j := newJob(fmt.Sprint(i), "01", i%5 == 0)
		j.Batch = fmt.Sprint(i % 3)
		all = append(all, solve(t, j), store.Public(j.Failure(job.Crashed, "")))
	}
	var writers errgroup.Group
	for seed := range uint64(4) {
		writers.Go(func() error {
			var group []store.Result
			for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(all)) {
				if group = append(group, all[i]); len(group) == 100 {
					if err := s.Save(t.Context(), group); err != nil {
						return err
					}
					group = nil
				}
			}
			return nil
		})
	}
	testkit.Check(t, writers.Wait())
	testkit.WantSQL(t, url, "SELECT status, count(*) FROM mazeq.results GROUP BY 1", "solved|300")
	wantCountsToMatch(t, url)
}

func TestReaderRoleSeesOnlyTheViews(t *testing.T) {
	s, url := newStore(t)
	save(t, s, solve(t, newJob("x", "01", false)))
	asReader := "SET ROLE " + testkit.Reader(t, url) + "; "
	testkit.WantSQL(t, url, asReader+"SELECT steps, total FROM mazeq.latest, mazeq.batches", "1|1")
	for _, statement := range []string{"TABLE mazeq.result_rows", "TABLE mazeq.receipts", "DELETE FROM mazeq.batches", "CREATE TABLE mazeq.t ()"} {
		if _, err := testkit.TrySQL(url, asReader+statement); err == nil || !strings.Contains(err.Error(), "permission denied") {
			t.Errorf("%s gives %v", statement, err)
		}
	}
}
