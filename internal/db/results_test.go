package db_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/runner"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/internal/view/report"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

// A fixture is a migrated database, with a clock that moves on with each message.
type fixture struct {
	*testing.T
	db  *db.DB
	url string
	now time.Time
}

func newFixture(t *testing.T, url string) *fixture {
	t.Helper()
	s, err := db.Open(url)
	testkit.Check(t, err)
	t.Cleanup(s.Close)
	testkit.Check(t, s.Migrate(t.Context()))
	return &fixture{t, s, url, time.Now()}
}

// message solves jobs, which may leave out the batch and the rules.
func (f *fixture) message(batch string, jobs ...job.Job) (results []job.Result) {
	f.Helper()
	f.now = f.now.Add(time.Second)
	for _, j := range jobs {
		j.Batch, j.Rules = batch, cmp.Or(j.Rules, job.Classic())
		r, err := runner.New(time.Minute, runner.DefaultMemory).Solve(f.Context(), &j)
		testkit.Check(f, err)
		r.SubmittedAt = f.now
		results = append(results, r)
	}
	return results
}

func (f *fixture) save(messages ...[]job.Result) (repeats []bool) {
	f.Helper()
	repeats, err := f.db.Save(f.Context(), slices.Concat(messages...))
	testkit.Check(f, err)
	return repeats
}

func (f *fixture) send(batch string, jobs ...job.Job) (repeats []bool) {
	f.Helper()
	return f.save(f.message(batch, jobs...))
}

// summary returns that of the batch "b".
func (f *fixture) summary() string {
	f.Helper()
	summary, err := f.db.Summarize(f.Context(), "b")
	testkit.Check(f, err)
	var text strings.Builder
	testkit.Check(f, report.WriteSummary(&text, summary))
	return text.String()
}

var (
	locked = job.Job{ID: "level", Maze: "0A.a1"}
	mended = job.Job{ID: "level", Maze: "0aA.1"}
)

func TestSaveReportsRepeats(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	slow := job.Job{Batch: "b", ID: "slow", Maze: "01", Rules: job.Classic()}
	first := append(f.message("b", mended, locked, mended), slow.Failure(job.TimeLimit, ""))
	for name, c := range []struct{ got, want []bool }{
		{f.save(first), []bool{false, false, true, false}},
		{f.save(first), []bool{false, false, true, false}}, // delivered again
		{f.send("b", job.Job{ID: "new", Maze: "01"}, locked, slow), []bool{false, true, false}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("save %d: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestTheNewestVersionIsTheLastSent(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	for _, commits := range [][][]int{{{0}, {1}, {2}}, {{0}, {2}, {1}}, {{2}, {1}, {0}}, {{1}, {0, 2}}, {{0, 1, 2}}, {{0}, {0, 2}, {1}}} {
		batch := fmt.Sprint(commits)
		messages := [][]job.Result{f.message(batch, locked), f.message(batch, mended), f.message(batch, locked)}
		for _, commit := range commits {
			var together []job.Result
			for _, i := range commit {
				together = append(together, messages[i]...)
			}
			f.save(together)
		}
		var mazes []string
		for r, err := range f.db.Versions(t.Context(), batch, "level") {
			testkit.Check(t, err)
			mazes = append(mazes, r.Maze)
		}
		if !slices.Equal(mazes, []string{locked.Maze, mended.Maze}) {
			t.Errorf("committed as %v, the versions are %q", commits, mazes)
		}
	}
}

func TestAReadOnlyHostIsLeft(t *testing.T) {
	t.Parallel()
	first, second := testkit.StartPostgres(t, "fsync=off"), testkit.StartPostgres(t, "fsync=off")
	secondURL := second.URL("postgres")
	testkit.SQL(t, secondURL, "ALTER ROLE postgres PASSWORD '"+first.Password+"'")
	secondURL = strings.Replace(secondURL, second.Password, first.Password, 1)
	newFixture(t, secondURL)

	alone := newFixture(t, first.URL("postgres"))
	either := newFixture(t, strings.Replace(alone.url, "/postgres?", fmt.Sprintf(",127.0.0.1:%d/postgres?", second.Port), 1))
	alone.db.RequireWrites()
	either.db.RequireWrites()
	testkit.Check(t, alone.db.Ping(t.Context()))

	testkit.SQL(t, alone.url, "ALTER SYSTEM SET default_transaction_read_only = on")
	testkit.SQL(t, alone.url, "SELECT pg_reload_conf()")
	testkit.Eventually(t, "the check of readiness fails", func() bool { return alone.db.Ping(t.Context()) != nil })
	testkit.Eventually(t, "a row reaches the other host", func() bool {
		_, err := either.db.Save(t.Context(), either.message("b", locked))
		return err == nil && testkit.SQL(t, secondURL, "SELECT count(*) FROM mazeq.results") == "1"
	})
}

func TestWritersThatFillInOneRowKeepItsMaze(t *testing.T) {
	t.Parallel()
	f := newFixture(t, testkit.Database(t))
	var plain, analyzed []job.Job
	for i := range 500 {
		plain = append(plain, job.Job{ID: fmt.Sprint(i), Maze: "0a.A1"})
		analyzed = append(analyzed, job.Job{ID: fmt.Sprint(i), Maze: "0a.A1", Analyze: true})
	}
	f.send("b", plain...)
	var writers errgroup.Group
	for _, message := range [][]job.Result{f.message("b", analyzed...), f.message("b", analyzed...), f.message("b", analyzed...)} {
		writers.Go(func() error { _, err := f.db.Save(t.Context(), message); return err })
	}
	testkit.Check(t, writers.Wait())
	const whole = "SELECT count(maze), count(losable) FROM mazeq.results"
	testkit.WantSQL(t, f.url, whole, "500|500")

	testkit.SQL(t, f.url, "UPDATE mazeq.result_rows SET maze = NULL")
	f.send("b", plain...)
	testkit.WantSQL(t, f.url, whole, "500|500")
}
