package worker_test

import (
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/worker"
)

// endless has limits that a hard job does not reach within a test.
func endless(concurrency int) worker.Config {
	return worker.Config{Concurrency: concurrency, TimeLimit: time.Hour, MemoryLimit: 4 << 30, Grace: time.Millisecond}
}

func easyJob(id string) string { return `{"id": "` + id + `", "maze": "01"}` }

func lines(jobs ...string) string { return strings.Join(jobs, "\n") }

func (r *rig) awaitRows(ids ...string) {
	r.Helper()
	testkit.Eventually(r, "there are rows for "+strings.Join(ids, ", "), func() bool {
		got, _ := testkit.TrySQL(r.db, "SELECT id FROM mazeq.results ORDER BY 1")
		return got == lines(ids...)
	})
}

// awaitClaim waits until the job at a position of a slow message is being solved.
func (r *rig) awaitClaim(position string) {
	r.Helper()
	testkit.AwaitSQL(r, r.db, "SELECT position FROM mazeq.claims WHERE counts IS NULL", position)
}

func TestASlowMessageSpreadsOverThePoolAndIsSavedAsItGoes(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.Publish(t, r.js, lines(easyJob("a"), testkit.HardJob("hard"), easyJob("b"), easyJob("c")))
	r.start(endless(2))
	r.awaitRows("a", "b", "c")

	testkit.Publish(t, r.js, easyJob("d")) // beside a search that may have all the memory
	r.awaitRows("a", "b", "c", "d")
}

func TestASlowMessageSpreadsOverIdleWorkers(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.SetLease(t, r.js, time.Hour)
	testkit.Publish(t, r.js, lines(testkit.HardJob("hard 1"), testkit.HardJob("hard 2"), easyJob("a"), easyJob("b")))
	for range 3 {
		r.start(endless(1))
	}
	r.awaitRows("a", "b")
	testkit.AwaitSQL(t, r.db, "SELECT position FROM mazeq.claims WHERE counts IS NULL ORDER BY 1", "0", "1")
	testkit.WantSQL(t, r.db, "SELECT count(DISTINCT worker), (SELECT count(*) FROM mazeq.attempts) FROM mazeq.claims", "3|0")
}

func TestAfterAStopOnlyTheRestOfAMessageIsSolved(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.SetLease(t, r.js, time.Hour)
	_, err := r.js.PublishMsg(t.Context(), &nats.Msg{
		Subject: "mazeq.jobs.default", Header: nats.Header{"Mazeq-Ticket": {strings.Repeat("01", 16) + " 0"}},
		Data: []byte(lines(easyJob("a"), testkit.HardJob("hard"), easyJob("b"))),
	})
	testkit.Check(t, err)
	for range 4 {
		_, stop := r.start(endless(1))
		r.awaitClaim("1")
		r.awaitRows("a")
		stop()
	}
	testkit.WantSQL(t, r.db, "SELECT count(*) FROM mazeq.receipts", "0")

	w, _ := r.start(worker.Config{MemoryLimit: 8 << 20})
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT solved, failed, repeats FROM mazeq.receipts", "2|1|0")
	if _, metrics := get(w, "/metrics"); !strings.Contains(metrics, `mazeq_jobs_total{status="solved"} 1`) {
		t.Error("the first job was solved again")
	}
}

func TestAnUrgentJobWaitsOnlyForTheSearchInHand(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.Publish(t, r.js, lines(`{"batch": "stuck", `+testkit.HardJob("hard")[1:], easyJob("in hand")), easyJob("queued"))
	r.start(endless(1))
	r.awaitClaim("0")
	r.submit(control.Options{Urgent: true}, job.Job{Batch: "b", ID: "urgent", Maze: "01", Rules: job.Classic()})
	r.cancel("stuck")
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT id FROM mazeq.results ORDER BY finished_at", "urgent", "in hand", "queued")
}
