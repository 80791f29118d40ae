//go:build ci

package worker_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/worker"
)

func TestAWorkerThatCannotSaveGivesItsMessagesUp(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	link := testkit.NewLink(t, r.db)
	cutOff, _ := r.start(worker.Config{DatabaseURL: link.URL})
	r.log.Await(t, "worker started")
	link.Silence()
	defer link.Mend()
	testkit.Publish(t, r.js, easyJob("a"))
	testkit.Eventually(t, "it has the message", func() bool { return testkit.Consumer(t, r.js).NumAckPending == 1 })

	r.start(worker.Config{})
	r.awaitRows("a")
	r.log.Await(t, "cannot save")
	if status, _ := get(cutOff, "/readyz"); status != http.StatusServiceUnavailable {
		t.Errorf("/readyz gives %d", status)
	}
	link.Mend()
	r.log.Await(t, "pulling again")
}

// The message takes over six seconds each way, which is longer than a request
// stands, and than a small call may take.
func TestALargeMessageCrossesASlowLink(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	link := testkit.NewLink(t, r.nats)
	link.Slow(1_000_000)
	var err error
	r.queue, err = queue.Connect(queue.Config{URL: link.URL, Name: queue.DefaultQueue})
	testkit.Check(t, err)
	defer r.queue.Close()
	r.start(worker.Config{NATSURL: link.URL})

	r.submit(control.Options{}, job.Job{Batch: "b", ID: "large", Maze: "0" + strings.Repeat("a", 780_000) + "1", Rules: job.Classic()})
	r.awaitRows("large")
	if stream, err := r.js.Stream(t.Context(), queue.Stream); err != nil || stream.CachedInfo().State.LastSeq != 1 {
		t.Errorf("it was sent more than once: %v", err)
	}
}
