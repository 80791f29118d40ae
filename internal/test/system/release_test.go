//go:build ci

package system

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mazeq/mazeq/internal/test/testkit"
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

func TestWhatEachReleaseLeftOpensWhole(t *testing.T) {
	t.Parallel()
	for _, commit := range testkit.Releases {
		t.Run(commit, func(t *testing.T) {
			t.Parallel()
			testUpgradeFrom(t, must(testkit.BuildCommit(testkit.Dir(t), commit, "")))
		})
	}
}

func testUpgradeFrom(t *testing.T, binary string) {
	today := localEnv(t, testkit.Dir(t))
	released := today.Using(binary)
	jobs := releasedJobs(t)

	servers, natsURL, db := startLocal(t, released)
	released.Start(t, "run", "--batch", "stored", jobs).Want(t, 1, "59 jobs done")
	js := testkit.JetStream(t, natsURL)
	testkit.SetLease(t, js, 3*time.Second)
	for i, batch := range []string{"stored", "queued"} {
		released.Start(t, "submit", "--batch", batch, jobs).Want(t, 1, "")
		testkit.Publish(t, js, fmt.Sprintf(`{"batch": "plain", "id": %d, "maze": "01"}`, i))
	}
	// The consumer of other clients' messages moves past all of mazeq's own, as under a worker that then died.
	for range must(must(js.Consumer(t.Context(), "MAZEQ", "default")).FetchNoWait(100)).Messages() {
		continue // unacked
	}
	testkit.Publish(t, js, `{"batch": "plain", "id": 2, "maze": "01"}`)
	if parts := must(js.Stream(t.Context(), "MAZEQ_PARTS")); parts.CachedInfo().State.Msgs == 0 {
		t.Fatal("no maze is queued in parts")
	}
	sameResults, sameBatches := snapshot(t, released, db, "results"), snapshot(t, released, db, "batches")
	servers.Signal(syscall.SIGINT)
	servers.Want(t, 0, "")

	_, natsURL, db = startLocal(t, today)
	sameResults(today)
	sameBatches(today)
	testkit.WantSQL(t, db, "SELECT count(*), has_table_privilege('mazeq_reader', 'mazeq.latest', 'SELECT') FROM mazeq.latest", "59|t")
	wantWords(t, today.Run(t, "status", "stored"), "has 59 results")
	today.Start(t, "worker")
	awaitEmptyQueue(t, natsURL)
	js = testkit.JetStream(t, natsURL)
	consumers := must(js.Stream(t.Context(), "MAZEQ")).CachedInfo().State.Consumers
	if lease := testkit.Consumer(t, js).Config.AckWait; consumers != 2 || lease != 3*time.Second {
		t.Errorf("there are %d consumers, and the lease is %v", consumers, lease)
	}
	const answers = "SELECT id, status, steps, reason_code, needed_keys, meta, maze_hash, md5(maze) FROM mazeq.results WHERE batch = '%s' ORDER BY id"
	testkit.WantSQL(t, db, fmt.Sprintf(answers, "queued"), testkit.SQL(t, db, fmt.Sprintf(answers, "stored")))

	for _, batch := range []string{"stored", "queued"} {
		today.Start(t, "submit", "--wait", "--batch", batch, jobs).Want(t, 1, "59 jobs done")
	}
	awaitEmptyQueue(t, natsURL)
	testkit.WantSQL(t, db, "SELECT batch, count(*) FROM mazeq.results GROUP BY 1 ORDER BY 1", "plain|3", "queued|59", "stored|59")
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
	columns := testkit.SQL(t, db, "SELECT string_agg(column_name, ', ') FROM information_schema.columns WHERE table_schema = 'mazeq' AND table_name = '"+view+"'"+
		" AND column_name <> 'sent_at'") // which moves when a job is sent again
	query := fmt.Sprintf("SELECT %s FROM mazeq.%s WHERE batch = 'stored' ORDER BY ROW(%[1]s)::text", columns, view)
	want := before.Run(t, "query", "--format", "json", query)
	return func(after testkit.Env) {
		t.Helper()
		if got := after.Run(t, "query", "--format", "json", query); got != want || got == "" {
			t.Errorf("%s\n got: %.2000s\nwant: %.2000s", query, got, want)
		}
	}
}
