package worker_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/control"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/worker"
)

func TestAMessageWhoseRoutesOutweighTheBacklog(t *testing.T) {
	t.Parallel()
	r, maze := newRig(t), "0"+strings.Repeat(".", 100_000)+"1"
	jobs := make([]job.Job, 200)
	for i := range jobs {
		jobs[i] = job.Job{Batch: "b", ID: strconv.Itoa(i), Maze: maze, Rules: job.Classic()}
	}
	r.submit(control.Options{}, jobs...)
	r.start(worker.Config{})
	r.awaitEmpty(queue.Stream)
	testkit.WantSQL(t, r.db, "SELECT count(*), min(length(route)), min(length(maze)) FROM mazeq.results", "200|100001|100002")
}
