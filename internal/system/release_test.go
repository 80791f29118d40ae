//go:build ci

package system

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/mazeq/mazeq/internal/testkit"
)

// releasedJobs returns a file of 59 jobs in the release's terms. Three are invalid, and one goes in parts.
func releasedJobs(t *testing.T) string {
	t.Helper()
	jobs := string(must(os.ReadFile(formats + "/jobs.jsonl")))
	for i := range 50 {
		jobs += fmt.Sprintf(`{"id": "j%d", "maze": "0a%sA1", "analyze": true}`+"\n", i, strings.Repeat(".", i))
	}
	jobs += `{"id": "tour", "maze": "b.A.@.a", "rules": "all-keys"}` + "\n"
	jobs += fmt.Sprintf(`{"id": "large", "maze": %q}`+"\n", largeMaze(1500).text)
	return testkit.WriteFile(t, t.TempDir(), "jobs.jsonl", jobs)
}

func TestWhatTheReleaseLeftOpensWhole(t *testing.T) {
	t.Parallel()
	today := localEnv(t, testkit.Dir(t))
	released := today.Using(testkit.Released(t))
	jobs := releasedJobs(t)

	servers, natsURL, db := startLocal(t, released)
	released.Start(t, "run", "--batch", "stored", jobs).Want(t, 1, "59 jobs done")
	released.Start(t, "submit", "--batch", "stored", jobs).Want(t, 1, "")
	released.Start(t, "submit", "--batch", "queued", jobs).Want(t, 1, "")
	if parts := must(testkit.JetStream(t, natsURL).Stream(t.Context(), "MAZEQ_PARTS")); parts.CachedInfo().State.Msgs == 0 {
		t.Fatal("no maze is queued in parts")
	}
	sameResults, sameBatches := snapshot(t, released, db, "results"), snapshot(t, released, db, "batches")
	servers.Signal(syscall.SIGINT)
	servers.Want(t, 0, "")

	_, natsURL, db = startLocal(t, today)
	sameResults(today)
	sameBatches(today)
	today.Start(t, "worker")
	awaitEmptyQueue(t, natsURL)
	const answers = "SELECT id, status, steps, reason_code, needed_keys, meta, maze_hash, md5(maze) FROM mazeq.results WHERE batch = '%s' ORDER BY id"
	testkit.WantSQL(t, db, fmt.Sprintf(answers, "queued"), testkit.SQL(t, db, fmt.Sprintf(answers, "stored")))

	for _, batch := range []string{"stored", "queued"} {
		today.Start(t, "submit", "--wait", "--batch", batch, jobs).Want(t, 1, "59 jobs done")
		testkit.Servers(natsURL, db).Using(testkit.Released(t)).Start(t, "submit", "--batch", batch, jobs).Want(t, 1, "")
	}
	awaitEmptyQueue(t, natsURL)
	testkit.WantSQL(t, db, "SELECT batch, count(*) FROM mazeq.results GROUP BY 1 ORDER BY 1", "queued|59", "stored|59")
	sameResults(today)
}

func awaitEmptyQueue(t *testing.T, natsURL string) {
	t.Helper()
	stream := must(testkit.JetStream(t, natsURL).Stream(t.Context(), "MAZEQ"))
	testkit.Eventually(t, "the queue is empty", func() bool { return must(stream.Info(t.Context())).State.Msgs == 0 })
}

// snapshot reads the batch "stored" from a view, and returns a check that the
// columns which the view has now still read the same.
func snapshot(t *testing.T, before testkit.Env, db, view string) (check func(after testkit.Env)) {
	t.Helper()
	columns := testkit.SQL(t, db, "SELECT string_agg(column_name, ', ') FROM information_schema.columns WHERE table_schema = 'mazeq' AND table_name = '"+view+"'")
	query := fmt.Sprintf("SELECT %s FROM mazeq.%s WHERE batch = 'stored' ORDER BY ROW(%[1]s)::text", columns, view)
	want := before.Run(t, "query", "--format", "json", query)
	return func(after testkit.Env) {
		t.Helper()
		if got := after.Run(t, "query", "--format", "json", query); got != want || got == "" {
			t.Errorf("%s\n got: %.2000s\nwant: %.2000s", query, got, want)
		}
	}
}

// laterJobs returns a file of jobs of which a released worker understands only the plain one.
func laterJobs(t *testing.T) string {
	t.Helper()
	jobs := `{"id": "spent", "maze": "0aA.Aa1", "rules": {"floor": ".", "start": "0", "exit": "1", "keys": "a", "doors": "A", "spent": "a"}}
{"id": "dungeon", "maze": "0kK$1", "rules": "dungeon"}
{"id": "graded", "maze": "0.1", "answer": "RL"}
{"id": "plain", "maze": "0.1"}
` + fmt.Sprintf(`{"id": "large", "maze": %q, "rules": "dungeon"}`, largeMaze(1500).text)
	return testkit.WriteFile(t, t.TempDir(), "jobs.jsonl", jobs)
}

func TestAReleasedWorkerMisjudgesNothing(t *testing.T) {
	t.Parallel()
	natsURL, db := testkit.NATS(t), testkit.DirectDatabase(t)
	today := testkit.Servers(natsURL, db)
	released := today.Using(testkit.Released(t))
	released.Start(t, "worker").Stderr.Await(t, "worker started")
	jobs, plain := laterJobs(t), testkit.WriteFile(t, t.TempDir(), "plain.txt", "01")

	// The released worker takes messages in order, so a later job's row shows that it has had its chance.
	today.Run(t, "submit", "--batch", "before the upgrade", jobs)
	today.Run(t, "submit", "--batch", "plain", plain)
	testkit.AwaitSQL(t, db, "SELECT count(*) FROM mazeq.results WHERE batch = 'plain'", "1")
	today.Run(t, "migrate")
	today.Run(t, "submit", "--batch", "after the upgrade", jobs)
	today.Run(t, "submit", "--batch", "urgent", "--urgent", jobs)
	today.Run(t, "run", "--batch", "run", jobs)
	released.Run(t, "submit", "--batch", "plain again", plain)
	testkit.AwaitSQL(t, db, "SELECT count(*) FROM mazeq.results WHERE batch = 'plain again'", "1")

	today.Start(t, "worker")
	awaitEmptyQueue(t, natsURL)
	testkit.WantSQL(t, db, "SELECT id, status, steps, verdict, count(*) FROM mazeq.results WHERE batch NOT LIKE 'plain%' GROUP BY 1, 2, 3, 4 ORDER BY 1",
		"dungeon|solved|4|NULL|4", "graded|solved|2|unfinished|4", "large|solved|2998|NULL|4", "plain|solved|2|NULL|4", "spent|unsolvable|NULL|NULL|4")
}
