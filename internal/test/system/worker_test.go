package system

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func newServers(t *testing.T) (env testkit.Env, js jetstream.JetStream, db string) {
	t.Helper()
	url, db := testkit.NATS(t), testkit.Database(t)
	env = testkit.Servers(url, db)
	env.Run(t, "migrate")
	return env, testkit.JetStream(t, url), db
}

func TestAJobThatKeepsKillingItsWorker(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	testkit.SetLease(t, js, time.Second)
	testkit.Publish(t, js, `{"id":"before","maze":"01"}`+"\n"+testkit.HardJob("poison")+"\n"+`{"id":"after","maze":"0.1"}`)

	// Two deaths in the pool make it a suspect, and three alone convict it.
	for death := range 5 {
		w := env.Start(t, "worker", "--memory-limit", "4GiB")
		testkit.Eventually(t, "the job is delivered", func() bool { return testkit.Consumer(t, js).Delivered.Consumer > uint64(death) })
		testkit.AwaitSQL(t, db, "SELECT count(*) FROM mazeq.attempts WHERE id = 'poison'", strconv.Itoa(max(0, death-1)))
		w.Kill()
	}
	testkit.WantSQL(t, db, "SELECT count(*) FROM mazeq.results WHERE id = 'poison'", "0")
	env.Start(t, "worker")
	testkit.AwaitSQL(t, db, "SELECT id, status, reason_code FROM mazeq.results ORDER BY 1", "after|solved|NULL", "before|solved|NULL", "poison|failed|crashed")
	testkit.AwaitSQL(t, db, "SELECT count(*) FROM mazeq.attempts", "0")
}

func TestASecondSignalStopsAtOnce(t *testing.T) {
	t.Parallel()
	env, js, _ := newServers(t)
	testkit.Publish(t, js, testkit.HardJob("slow"))
	address := fmt.Sprint("127.0.0.1:", testkit.Port(t))
	w := env.Start(t, "worker", "--grace", "1h", "--time-limit", "1h", "--memory-limit", "4GiB", "--listen", address)
	testkit.Eventually(t, "the job is being solved", func() bool {
		_, metrics := testkit.Get(t, address, "/metrics")
		_, heap, _ := strings.Cut(metrics, "\ngo_memstats_alloc_bytes_total ")
		var allocated float64
		_, _ = fmt.Sscan(heap, &allocated)
		return allocated > 100e6
	})
	w.Signal(syscall.SIGTERM)
	testkit.Eventually(t, "it is no longer ready", func() bool { status, _ := testkit.Get(t, address, "/readyz"); return status == 503 })
	w.Signal(syscall.SIGTERM)
	w.Want(t, 2, "")
}

func TestAWorkerStartsBeforeItsServers(t *testing.T) {
	t.Parallel()
	postgres, port := testkit.StartPostgres(t, "fsync=off"), testkit.Port(t)
	postgres.Stop()
	env := testkit.Servers(fmt.Sprint("nats://me:s3cret@127.0.0.1:", port), postgres.URL("postgres"))
	w := env.Start(t, "worker", "--log-format", "json")
	w.Stderr.Await(t, "cannot connect to NATS")
	w.Stderr.Await(t, "cannot connect to Postgres")

	testkit.NATS(t, func(o *server.Options) { o.Port, o.Username, o.Password = port, "me", "s3cret" })
	maze := testkit.WriteFile(t, t.TempDir(), "a.txt", "01")
	env.Run(t, "submit", maze)
	testkit.Check(t, postgres.Start(t.Context()))
	testkit.AwaitSQL(t, postgres.URL("postgres"), "SELECT steps FROM mazeq.results", "1")

	w.Signal(syscall.SIGTERM)
	w.Want(t, 0, `"msg":"worker stopped"`)
	if log := w.Stderr.String(); strings.Contains(log, "s3cret") || strings.Contains(log, postgres.Password) {
		t.Errorf("the log has a password:\n%s", log)
	}
}

func TestWaitingEndsOnRowsAndSaysWhenNobodyWorks(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	maze := testkit.WriteFile(t, t.TempDir(), "a.txt", "01")
	interrupted, waiting := env.Start(t, "submit", "--wait", "--batch", "b", maze), env.Start(t, "submit", "--wait", "--batch", "b", maze)
	interrupted.Stderr.Await(t, "no worker is pulling")
	interrupted.Signal(syscall.SIGINT)
	interrupted.Want(t, 2, "run the command again with --batch b")

	env.Start(t, "worker")
	waiting.Want(t, 0, "1 job done")
	testkit.WantSQL(t, db, "SELECT total FROM mazeq.batches", "1")
}

func TestEveryWorkerGetsAShareOfLargeMazes(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	for range 8 {
		env.Start(t, "worker", "--concurrency", "1").Stderr.Await(t, "worker started")
	}
	mazes := env.Run(t, "gen", "--family", "vault", "--size", "400", "--count", "2") // one maze again and again is little work
	env.Run(t, "submit", "--wait", testkit.WriteFile(t, t.TempDir(), "large.txt", strings.Repeat(mazes, 100)))
	testkit.WantSQL(t, db, "SELECT count(*), count(DISTINCT worker) FROM mazeq.results", "200|8")
}
