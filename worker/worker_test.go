package worker_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"go.uber.org/goleak"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/worker"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

type rig struct {
	*testing.T
	nats, db string
	js       jetstream.JetStream
	queue    *queue.Queue
	log      testkit.Log
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := &rig{T: t, nats: testkit.NATS(t), db: testkit.Database(t)}
	r.js = testkit.JetStream(t, r.nats)
	var err error
	r.queue, err = queue.Connect(queue.Config{URL: r.nats, Name: queue.DefaultQueue})
	testkit.Check(t, err)
	t.Cleanup(r.queue.Close)
	testkit.Check(t, r.queue.EnsureConsumers(t.Context()))
	return r
}

func (r *rig) start(config worker.Config) (w *worker.Worker, stop func()) {
	config.NATSURL, config.DatabaseURL = cmp.Or(config.NATSURL, r.nats), cmp.Or(config.DatabaseURL, r.db)
	config.Logger = slog.New(slog.NewTextHandler(&r.log, nil))
	w, err := worker.New(config)
	testkit.Check(r, err)
	ctx, cancel := context.WithCancel(r.Context())
	done := make(chan error)
	go func() { done <- w.Run(ctx) }()
	stop = sync.OnceFunc(func() { cancel(); testkit.Check(r, <-done) })
	r.Cleanup(stop)
	return w, stop
}

func (r *rig) submit(options control.Options, jobs ...job.Job) {
	_, err := control.Control{Queue: r.queue}.Submit(r.Context(), func(emit func(job.Job) error) error {
		for _, j := range jobs {
			if err := emit(j); err != nil {
				return err
			}
		}
		return nil
	}, options)
	testkit.Check(r, err)
}

func (r *rig) awaitEmpty(stream string) {
	testkit.Eventually(r, stream+" is empty", func() bool {
		s, err := r.js.Stream(r.Context(), stream)
		return err == nil && s.CachedInfo().State.Msgs == 0
	})
}

func get(w *worker.Worker, path string) (int, string) {
	reply := httptest.NewRecorder()
	w.Handler().ServeHTTP(reply, httptest.NewRequestWithContext(context.Background(), http.MethodGet, path, nil))
	return reply.Code, reply.Body.String()
}

func TestPlainJobsFromAnyClient(t *testing.T) {
	testkit.Postgres(t)
	running := goleak.IgnoreCurrent()
	t.Cleanup(func() { goleak.VerifyNone(t, running) })

	r := newRig(t)
	w, stop := r.start(worker.Config{})
	testkit.Publish(t, r.js, `{"batch": "nightly", "id": "level-17", "maze": ["a0A1"], "rules": "classic", "meta": {"seed": 17}}`,
		"{\"maze\": \"01\"}\n{\"id\": 7, \"maze\": \"0#1\", \"analyze\": true}", `{"maze": [[0, 1]]}`)
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT batch, id, status, steps, meta, submitted_at <= finished_at FROM mazeq.results ORDER BY 1, 2",
		"default|7|unsolvable|NULL|NULL|t", "default|"+job.Hash("01")+"|solved|1|NULL|t", `nightly|level-17|solved|4|{"seed": 17}|t`)

	_, metrics := get(w, "/metrics")
	for _, want := range []string{
		`mazeq_jobs_total{status="solved"} 3`, `mazeq_jobs_total{status="failed"} 0`, "mazeq_solve_seconds_count 4",
		"mazeq_commit_seconds_count", "mazeq_redeliveries_total 0", "mazeq_queue_messages 0",
	} {
		if !strings.Contains(metrics, want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
	ready, _ := get(w, "/readyz")
	stop()
	stopped, _ := get(w, "/readyz")
	if alive, _ := get(w, "/healthz"); ready != 200 || stopped != 503 || alive != 200 {
		t.Errorf("/readyz gave %d and then %d, and /healthz %d", ready, stopped, alive)
	}
}

func TestAnyMessageLeavesARowAndHarmsNoNeighbour(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	hostile := []string{
		"", "not JSON", "\x00\x00\x00", "\xff\xfe", "null", "[]", "{}", strings.Repeat("[", 100_000),
		"\x00MZ\x01\x05junk", "\x00MZ\x02{}", "\x00MZ\x00",
		`{"maze":"0\u00001"}`, `{"maze":"01","id":"a\u0000"}`, `{"maze":"01","id":"` + strings.Repeat("x", 3000) + `"}`,
		`{"maze":"01","batch":"\ud800"}`, `{"maze":"01","meta":"\u0000"}`, `{"maze":"01","meta":"\udc00"}`, `{"maze":"01","meta":1e999999}`,
		`{"maze":"01","meta":` + strings.Repeat("[", 9000) + strings.Repeat("]", 9000) + `}`,
		`{"maze":"01","rules":{"start":"\u0000","exit":"1"}}`,
	}
	for i, message := range hostile {
		testkit.Publish(t, r.js, message, fmt.Sprintf(`{"id":%d,"maze":"0.1"}`, i))
	}
	r.start(worker.Config{})
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT status, count(*) FROM mazeq.results GROUP BY 1 ORDER BY 1",
		fmt.Sprint("invalid|", len(hostile)), fmt.Sprint("solved|", len(hostile)))
}

func TestAValueThatOnlyPostgresRefuses(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start(worker.Config{})
	r.log.Await(t, "worker started")
	testkit.SQL(t, r.db, "ALTER TABLE mazeq.result_rows ADD CHECK ((meta #>> '{}')::int > 0)")
	testkit.Publish(t, r.js, "{\"id\":1,\"maze\":\"01\"}\n{\"id\":2,\"maze\":\"01\",\"meta\":\"鍵\"}\n{\"id\":3,\"maze\":\"01\"}")
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT id, status, left(reason, 16) FROM mazeq.results ORDER BY 1", "1|solved|NULL", "2|invalid|Postgres refused", "3|solved|NULL")
}

func TestALongSolveKeepsItsLeaseUntilItsTimeLimit(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.SetLease(t, r.js, time.Second)
	testkit.Publish(t, r.js, testkit.HardJob("slow")+"\n"+`{"id":"next","maze":"01"}`)
	r.start(worker.Config{TimeLimit: 3 * time.Second, MemoryLimit: 4 << 30})
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT id, status, reason_code FROM mazeq.results ORDER BY 1", "next|solved|NULL", "slow|failed|time_limit")
	if got := testkit.Consumer(t, r.js).Delivered.Consumer; got != 1 {
		t.Errorf("the message was delivered %d times", got)
	}
}

func TestStoppingHandsBackAndBlamesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.SetLease(t, r.js, time.Hour) // so only a hand-back can move the job on
	testkit.Publish(t, r.js, testkit.HardJob("slow"))
	consumer, err := r.js.Consumer(t.Context(), queue.Stream, queue.DefaultQueue)
	testkit.Check(t, err)
	first, err := consumer.Next() // so that each worker counts a redelivery when it has the job
	testkit.Check(t, err)
	testkit.Check(t, first.Nak())

	for deliveries := 2; deliveries <= 7; deliveries++ {
		w, stop := r.start(worker.Config{Grace: 50 * time.Millisecond, MemoryLimit: 4 << 30})
		testkit.Eventually(t, "the worker has the job", func() bool {
			_, metrics := get(w, "/metrics")
			return strings.Contains(metrics, "mazeq_redeliveries_total 1")
		})
		if deliveries >= 3 {
			testkit.AwaitSQL(t, r.db, "SELECT count(*) FROM mazeq.attempts", "1")
		}
		stop()
		testkit.WantSQL(t, r.db, "SELECT (SELECT count(*) FROM mazeq.results), count(*) FROM mazeq.attempts", "0|0")
	}
	r.start(worker.Config{MemoryLimit: 8 << 20})
	testkit.AwaitSQL(t, r.db, "SELECT reason_code FROM mazeq.results", "memory_limit")
}

func TestTheLargestMazeLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	maze := []byte(strings.Repeat(strings.Repeat(".", 4096)+"\n", solver.MaxCells/4096))
	maze[0], maze[9] = '0', '1'
	send := func(id string) {
		r.submit(control.Options{}, job.Job{Batch: "b", ID: id, Maze: string(maze[:len(maze)-1]), Rules: job.Classic()})
	}
	send("lost")
	parts, err := r.js.Stream(t.Context(), queue.PartsStream)
	testkit.Check(t, err)
	testkit.Check(t, parts.Purge(t.Context()))
	send("whole")

	r.start(worker.Config{})
	const query = "SELECT id, status, steps, length(maze) FROM mazeq.results ORDER BY 1"
	testkit.AwaitSQL(t, r.db, query, "lost|failed|NULL|NULL", "whole|solved|9|16781311")
	send("lost")
	testkit.AwaitSQL(t, r.db, query, "lost|solved|9|16781311", "whole|solved|9|16781311")
	r.awaitEmpty(queue.Stream)
	r.awaitEmpty(queue.PartsStream)
}

func TestADeletedStreamIsMadeAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start(worker.Config{})
	r.log.Await(t, "worker started")
	testkit.Check(t, r.js.DeleteStream(t.Context(), queue.Stream))
	r.awaitEmpty(queue.Stream)
	testkit.Publish(t, r.js, `{"maze":"01"}`)
	testkit.AwaitSQL(t, r.db, "SELECT steps FROM mazeq.results", "1")
}

func TestSettingsThatCannotWork(t *testing.T) {
	t.Parallel()
	if _, err := worker.New(worker.Config{Concurrency: -1, Queue: "a.b"}); err == nil ||
		!strings.Contains(err.Error(), "Concurrency") || !strings.Contains(err.Error(), `"a.b"`) {
		t.Errorf("got %v", err)
	}

	r := newRig(t)
	config := testkit.Consumer(t, r.js).Config
	config.MaxDeliver = 5
	_, err := r.js.UpdateConsumer(t.Context(), queue.Stream, config)
	testkit.Check(t, err)
	w, err := worker.New(worker.Config{NATSURL: r.nats, DatabaseURL: r.db})
	testkit.Check(t, err)
	if err := w.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "could lose jobs") {
		t.Errorf("a consumer that drops jobs gives %v", err)
	}
}
