package store_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/result"
	"github.com/mazeq/mazeq/internal/runner"
	"github.com/mazeq/mazeq/internal/testkit"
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
	return r
}

// The counts are kept apart from the rows, and must never drift from them.
func wantCountsToMatch(t *testing.T, url string) {
	t.Helper()
	testkit.WantSQL(t, url, "SELECT batch, total, solved, unsolvable, invalid, failed FROM mazeq.batches ORDER BY 1", testkit.SQL(t, url, `
		SELECT batch, count(*), count(*) FILTER (WHERE status = 'solved'), count(*) FILTER (WHERE status = 'unsolvable'),
			count(*) FILTER (WHERE status = 'invalid'), count(*) FILTER (WHERE status = 'failed')
		FROM mazeq.result_rows GROUP BY 1 ORDER BY 1`))
}

func TestColumns(t *testing.T) {
	s, url := newStore(t)
	withMeta := newJob("1", "a0A1", true)
	withMeta.Meta = `{"seed": 17}`
	saved := []store.Result{
		solve(t, withMeta), solve(t, newJob("2", "01", false)), solve(t, newJob("3", "0Aa1", true)), solve(t, newJob("4", "0#1", true)),
		solve(t, newJob("5", "0.\n1", true)), result.Failed(newJob("6", "10", true), job.TimeLimit, "slow"),
	}
	for i := range saved {
		saved[i].Worker, saved[i].SolveTime = "w", 7*time.Microsecond
		saved[i].SubmittedAt, saved[i].FinishedAt = time.UnixMicro(1700000000123456), time.Unix(1700000001, 0)
	}
	testkit.Check(t, s.Save(t.Context(), saved))

	testkit.WantSQL(t, url, `SELECT meta, status, steps, route, key_order, reason_code, reachable_keys, blocked_doors, reachable_cells,
		needed_keys, open_steps, height, width FROM mazeq.results ORDER BY id`,
		`{"seed": 17}|solved|4|LRRR|a|NULL|NULL|NULL|NULL|a|2|1|4`,
		"NULL|solved|1|R||NULL|NULL|NULL|NULL|NULL|NULL|1|2",
		"NULL|unsolvable|NULL|NULL|NULL|key_unreachable||A|1|NULL|3|1|4",
		"NULL|unsolvable|NULL|NULL|NULL|walled_off|||1|NULL|NULL|1|3",
		"NULL|invalid|NULL|NULL|NULL|bad_shape|NULL|NULL|NULL|NULL|NULL|NULL|NULL",
		"NULL|failed|NULL|NULL|NULL|time_limit|NULL|NULL|NULL|NULL|NULL|1|2")
	testkit.WantSQL(t, url, `SELECT DISTINCT maze_hash = encode(sha256(convert_to(maze, 'UTF8')), 'hex'), rules->>'doors', worker, solve_us,
		extract(epoch FROM submitted_at), finished_at - submitted_at FROM mazeq.results`, "t|ABCDEF|w|7|1700000000.123456|00:00:00.876544")

	for _, want := range saved[:4] {
		found := 0
		for got, err := range s.Results(t.Context(), store.Filter{Batch: "b", ID: want.ID}) {
			if found++; err != nil || got != want {
				t.Errorf("got %+v, %v\nwant %+v", got, err, want)
			}
		}
		if found != 1 {
			t.Errorf("id %s has %d results", want.ID, found)
		}
	}
}

func TestALaterResultOnlyMendsARow(t *testing.T) {
	s, url := newStore(t)
	plain, analyzed := newJob("x", "a0A1", false), newJob("x", "a0A1", true)
	for i, step := range []struct {
		result store.Result
		want   string
	}{
		{result.Failed(plain, job.TimeLimit, ""), "failed|time_limit|NULL|0"},
		{result.Failed(plain, solver.MemoryLimit, ""), "failed|memory_limit|NULL|1"},
		{result.Lost("b", "x", plain.Digest(), ""), "failed|memory_limit|NULL|1"},
		{solve(t, plain), "solved|NULL|NULL|3"},
		{solve(t, plain), "solved|NULL|NULL|3"},
		{result.Failed(analyzed, job.TimeLimit, ""), "solved|NULL|NULL|3"},
		{solve(t, analyzed), "solved|NULL|a|3"},
		{solve(t, plain), "solved|NULL|a|3"},
	} {
		step.result.Worker = fmt.Sprint(i)
		testkit.Check(t, s.Save(t.Context(), []store.Result{step.result}))
		testkit.WantSQL(t, url, "SELECT status, reason_code, needed_keys, worker FROM mazeq.results", step.want)
		wantCountsToMatch(t, url)
	}

	other := newJob("x", "01", false)
	testkit.Check(t, s.Save(t.Context(), []store.Result{result.Failed(other, job.Crashed, ""), solve(t, other), solve(t, other)}))
	testkit.WantSQL(t, url, "SELECT id, steps FROM mazeq.results ORDER BY 2", "x|1", "x|4")

	if deleted, err := s.Delete(t.Context(), "b"); err != nil || deleted != (store.Counts{Solved: 2}) {
		t.Errorf("deleted %+v, %v", deleted, err)
	}
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.batches", "0")
	testkit.Check(t, s.Save(t.Context(), []store.Result{solve(t, plain)}))
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.results", "1")
}

func TestOverlappingWriters(t *testing.T) {
	s, url := newStore(t)
	var all []store.Result
	for i := range 300 {
		j := newJob(fmt.Sprint(i), "01", i%5 == 0)
		j.Batch = fmt.Sprint(i % 3)
		all = append(all, solve(t, j), result.Failed(j, job.Crashed, ""))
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

func TestAFrozenWriterDoesNotBlockForEver(t *testing.T) {
	t.Parallel()
	s, url := newStore(t)
	frozen, err := pgx.Connect(t.Context(), url)
	testkit.Check(t, err)
	defer frozen.Close(context.Background())
	_, err = frozen.Exec(t.Context(), "BEGIN; SET LOCAL application_name = 'mazeq save'; INSERT INTO mazeq.batch_counts VALUES ('b', 9, 9, 9, 9)")
	testkit.Check(t, err)

	testkit.Check(t, s.Save(t.Context(), []store.Result{solve(t, newJob("x", "01", false))}))
	testkit.WantSQL(t, url, "SELECT total FROM mazeq.batches", "1")
}

func TestManyMigrateAtOnce(t *testing.T) {
	url := testkit.Database(t)
	var starts errgroup.Group
	for range 8 {
		s := open(t, url)
		starts.Go(func() error { return s.Migrate(t.Context()) })
	}
	testkit.Check(t, starts.Wait())
	testkit.WantSQL(t, url, "SELECT count(*) FROM mazeq.schema_version WHERE version_id = 1", "1")

	testkit.SQL(t, url, "INSERT INTO mazeq.schema_version (version_id, is_applied) VALUES (9999, true)")
	if err := open(t, url).Migrate(t.Context()); err == nil || !strings.Contains(err.Error(), "upgrade mazeq") {
		t.Errorf("a newer schema gives %v", err)
	}
}

func TestReaderRoleSeesOnlyTheViews(t *testing.T) {
	s, url := newStore(t)
	testkit.Check(t, s.Save(t.Context(), []store.Result{solve(t, newJob("x", "01", false))}))
	const asReader = "SET ROLE mazeq_reader; "
	testkit.WantSQL(t, url, asReader+"SELECT steps, total FROM mazeq.results, mazeq.batches", "1|1")
	for _, statement := range []string{"TABLE mazeq.result_rows", "TABLE mazeq.receipts", "DELETE FROM mazeq.batches", "CREATE TABLE mazeq.t ()"} {
		if _, err := testkit.TrySQL(url, asReader+statement); err == nil || !strings.Contains(err.Error(), "permission denied") {
			t.Errorf("%s gives %v", statement, err)
		}
	}
}
