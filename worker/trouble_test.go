package worker_test

import (
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/worker"
)

func TestAFrameFromALaterReleaseStaysQueued(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.Publish(t, r.js, "\x00MZ\x09from the future", easyJob("next"))
	r.start(worker.Config{})
	r.log.Await(t, "it comes from a later mazeq: its format has the number 9")
	r.awaitRows("next")
	testkit.Eventually(t, "it has come twice, and is all that is left", func() bool {
		state := testkit.Consumer(t, r.js)
		return state.NumRedelivered == 1 && state.NumAckPending == 1
	})
	if deliveries := testkit.Consumer(t, r.js).Delivered.Consumer; deliveries > 10 {
		t.Errorf("there have been %d deliveries", deliveries)
	}
}

func TestTheViewListsLiveWorkers(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	_, stop := r.start(worker.Config{Concurrency: 3})
	testkit.Publish(t, r.js, easyJob("a"))
	const query = "SELECT queue, version <> '', concurrency, jobs, started_at <= seen_at FROM mazeq.workers"
	testkit.AwaitSQL(t, r.db, query, "default|t|3|1|t")
	testkit.WantSQL(t, r.db, "SELECT count(*) FROM mazeq.results JOIN mazeq.workers USING (worker)", "1")

	testkit.SQL(t, r.db, "INSERT INTO mazeq.worker_rows (worker, queue, version, concurrency, seen_at) VALUES ('killed', 'q', 'v', 1, now() - interval '30s')")
	stop()
	testkit.WantSQL(t, r.db, query)
}
