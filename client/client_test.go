package client_test

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"slices"
	"testing"

	"github.com/mazeq/mazeq/client"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
	"github.com/mazeq/mazeq/worker"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: exampleServers{m}}.Run()) }

// exampleServers gives the example, which has no test of its own, its servers and a worker.
type exampleServers struct{ *testing.M }

func (e exampleServers) Run() int {
	owner := new(testkit.Owner)
	defer owner.End()
	config := client.Config{NATSURL: testkit.NATS(owner), DatabaseURL: testkit.Database(owner)}
	testkit.Check(owner, errors.Join(os.Setenv("NATS_URL", config.NATSURL), os.Setenv("DATABASE_URL", config.DatabaseURL)))
	startWorker(owner, config)
	return e.M.Run()
}

func startWorker(tb testing.TB, c client.Config) {
	tb.Helper()
	w, err := worker.New(worker.Config{NATSURL: c.NATSURL, DatabaseURL: c.DatabaseURL, Logger: slog.New(slog.DiscardHandler)})
	testkit.Check(tb, err)
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- w.Run(ctx) }()
	tb.Cleanup(func() { stop(); testkit.Check(tb, <-done) })
}

func newClient(t *testing.T, log *testkit.Log) (*client.Client, client.Config) {
	t.Helper()
	config := client.Config{NATSURL: testkit.NATS(t), DatabaseURL: testkit.Database(t), Logger: slog.New(slog.NewTextHandler(log, nil))}
	c, err := client.New(config)
	testkit.Check(t, err)
	t.Cleanup(c.Close)
	return c, config
}

func TestEveryJobGetsItsRow(t *testing.T) {
	t.Parallel()
	c, config := newClient(t, new(testkit.Log))
	dungeon, err := solver.Preset("dungeon")
	testkit.Check(t, err)
	jobs := []client.Job{
		{Maze: "0.1", Repair: solver.AimSafe},
		{ID: "as saved", Maze: "0.\r\n.1\r\n", Meta: `{"n": 1}`},
		{ID: "graded", Maze: "0kK1", Rules: dungeon, Answer: new("222"), Grading: solver.Grading{Actions: "LDRU"}, Analyze: true},
		{ID: "no grading", Maze: "01", Answer: new("R"), Grading: solver.Grading{Expect: "poem"}},
		{ID: "no maze"},
		{ID: "no meta", Maze: "01", Meta: "{"},
		{ID: "no rules", Maze: "01", Rules: solver.Rules{Wall: "0", Start: "0"}},
	}
	accepted, err := c.Submit(t.Context(), "b", slices.Values(jobs), client.SubmitOptions{Urgent: true})
	testkit.Check(t, err)
	startWorker(t, config)
	counts, err := c.Wait(t.Context(), "b")
	if err != nil || accepted != 7 || counts != (store.Counts{Solved: 3, Invalid: 4}) {
		t.Errorf("%d accepted, %+v, %v", accepted, counts, err)
	}
	testkit.WantSQL(t, config.DatabaseURL, "SELECT id, steps, reason_code, meta, verdict, needed_keys FROM mazeq.results ORDER BY length(id), id",
		"graded|3|NULL|NULL|optimal|k", "no maze|NULL|bad_shape|NULL|NULL|NULL", "no meta|NULL|bad_job|NULL|NULL|NULL",
		`as saved|2|NULL|{"n": 1}|NULL|NULL`, "no rules|NULL|bad_rules|NULL|NULL|NULL", "no grading|NULL|bad_job|NULL|NULL|NULL",
		job.Hash("0.1")+"|2|NULL|NULL|NULL|NULL")
	testkit.WantSQL(t, config.DatabaseURL, "SELECT repair_aim, repair_edits FROM mazeq.results WHERE repair_proved", "safe|0")

	if _, err := c.Wait(t.Context(), "none"); err == nil {
		t.Error("waiting for no batch gives no error")
	}
	if _, err := c.Submit(t.Context(), "", slices.Values(jobs), client.SubmitOptions{}); err == nil {
		t.Error("a batch with no name is accepted")
	}
}

func TestCancelEndsAWait(t *testing.T) {
	t.Parallel()
	var log testkit.Log
	c, _ := newClient(t, &log)
	_, err := c.Submit(t.Context(), "b", slices.Values([]client.Job{{Maze: "01"}}), client.SubmitOptions{})
	testkit.Check(t, err)
	waited := make(chan error)
	go func() {
		_, err := c.Wait(t.Context(), "b")
		waited <- err
	}()
	log.Await(t, "no worker is pulling")
	testkit.Check(t, c.Cancel(t.Context(), "b"))
	if err := <-waited; !errors.Is(err, client.ErrCancelled) {
		t.Errorf("got %v", err)
	}
}

func TestEachSampleAndEachMissingAnswerGetsOneRow(t *testing.T) {
	t.Parallel()
	c, config := newClient(t, new(testkit.Log))
	startWorker(t, config)
	jobs := []client.Job{
		{Answer: new("RR")}, {Answer: new("RR")}, {Answer: new("RL")}, {Answer: new("RR")},
		{Answer: new("R"), Sample: 7}, {Answer: new("R"), Sample: 7},
		{Missing: true, Meta: `"a"`}, {Missing: true, Meta: `"a"`}, {Missing: true, Meta: `"b"`},
		{Missing: true, Answer: new("RR"), Meta: `"both"`},
	}
	for i := range jobs {
		jobs[i].ID, jobs[i].Maze = "x", "0.1"
	}
	for range 2 {
		_, err := c.Submit(t.Context(), "b", slices.Values(jobs), client.SubmitOptions{})
		testkit.Check(t, err)
		_, err = c.Wait(t.Context(), "b")
		testkit.Check(t, err)
		testkit.WantSQL(t, config.DatabaseURL, "SELECT answer, meta, sample, verdict FROM mazeq.results ORDER BY 1, 2, 3",
			"R|NULL|7|unfinished", "RL|NULL|1|unfinished", `RR|"both"|1|NULL`, "RR|NULL|1|optimal", "RR|NULL|2|optimal", "RR|NULL|3|optimal",
			`NULL|"a"|1|missing`, `NULL|"a"|2|missing`, `NULL|"b"|1|missing`)
		testkit.WantSQL(t, config.DatabaseURL, "SELECT answers, graded, correct FROM mazeq.batches", "9|8|3")
	}
}
