package worker_test

import (
	"fmt"
	"testing"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/worker"
)

func (r *rig) cancel(batch string) {
	r.Helper()
	database, err := db.Open(r.db)
	testkit.Check(r, err)
	defer database.Close()
	testkit.Check(r, database.Migrate(r.Context()))
	_, err = control.Control{Queue: r.queue, DB: database}.Cancel(r.Context(), batch)
	testkit.Check(r, err)
}

func inBatch(batch, id string) string {
	return fmt.Sprintf(`{"batch": %q, "id": %q, "maze": "01"}`, batch, id)
}

func TestACancelHoldsWithNoWorkerUpAndOnlyForWhatCameBefore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	testkit.Publish(t, r.js, lines(inBatch("gone", "before"), inBatch("kept", "beside")))
	r.cancel("gone")
	testkit.Publish(t, r.js, inBatch("gone", "later"))
	r.start(worker.Config{})
	r.awaitEmpty(queue.Stream)
	r.awaitRows("beside", "later")

	// The new stream's first message has a sequence that the cancel named.
	testkit.Check(t, r.js.DeleteStream(t.Context(), queue.Stream))
	r.awaitEmpty(queue.Stream)
	testkit.Publish(t, r.js, inBatch("gone", "new stream"))
	r.awaitRows("beside", "later", "new stream")
}

func TestAResultThatIsBeingSavedDoesNotOutrunACancel(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start(worker.Config{})
	r.log.Await(t, "worker started")
	testkit.SQL(t, r.db, `
		CREATE FUNCTION await_cancel() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			PERFORM nextval('saves');
			WHILE NOT EXISTS (SELECT FROM mazeq.cancels) LOOP PERFORM pg_sleep(0.01); END LOOP;
			RETURN NULL;
		END $$;
		CREATE SEQUENCE saves;
		CREATE TRIGGER held AFTER INSERT ON mazeq.result_rows EXECUTE FUNCTION await_cancel()`)
	testkit.Publish(t, r.js, lines(inBatch("gone", "cancelled"), inBatch("kept", "beside")))
	testkit.AwaitSQL(t, r.db, "SELECT is_called FROM saves", "t")
	r.cancel("gone")
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT batch, total FROM mazeq.batches", "kept|1")
}
