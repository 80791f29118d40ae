package system

import (
	"fmt"
	"strings"
	"time"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// The old input has the ids from 0, and the new one those from half of them on, with other mazes.
const replacedJobs = 6000

func (f *fleet) replacedMazes(version int) []*knownMaze {
	mazes := make([]*knownMaze, replacedJobs)
	for i := range mazes {
		mazes[i] = f.ordinary[(7*version+i)%len(f.ordinary)]
	}
	return mazes
}

// replaceBatch replaces a batch that slow mazes keep in mid-run. The first command
// to try is killed while its input is open, and the second meets a killed worker
// and a killed Postgres.
func (f *fleet) replaceBatch() {
	f.submitter.Want(f, 0, "")
	batch := fmt.Sprint("replaced-", len(f.replaced))
	f.replaced = append(f.replaced, batch)
	old := f.replacedMazes(0)
	old[replacedJobs/4] = &knownMaze{text: testkit.HardMaze(), rules: "all-keys"}
	f.writeSlice(0, old)
	f.submitAs(f.env, batch)
	f.submitter.Want(f, 0, "")
	const rows = "SELECT count(*) > 0 FROM mazeq.results WHERE batch = '%s' AND %s"
	testkit.AwaitSQL(f, f.db, fmt.Sprintf(rows, batch, "true"), "t")

	killed, input := startPiped(f.T, f.env, "submit", "--batch", batch, "--replace", "-")
	_, _ = fmt.Fprintln(input, `{"id": "never", "maze": "01"}`) // it may have met a fault already
	time.Sleep(200*time.Millisecond + f.upTo(200*time.Millisecond))
	killed.Kill()
	testkit.WantSQL(f, f.db, fmt.Sprintf(rows, batch, "id <> 'never'"), "t")

	f.writeSlice(replacedJobs/2, f.replacedMazes(1))
	f.submitAs(f.env, batch, "--replace")
	f.awaitMidway()
	f.killWorker()
	f.killPostgres()
}

func (f *fleet) auditReplaced() {
	var want []string
	for i, maze := range f.replacedMazes(1) {
		want = append(want, fmt.Sprintf("%d|%s|%d", replacedJobs/2+i, maze.status, maze.steps))
	}
	for _, batch := range f.replaced {
		got := testkit.SQL(f, f.db, "SELECT id, status, coalesce(steps, -1) FROM mazeq.results WHERE batch = '"+batch+"' ORDER BY length(id), id")
		if got != strings.Join(want, "\n") {
			f.Errorf("batch %s has %d rows, which are not the %d of its last input", batch, strings.Count(got, "\n")+1, len(want))
		}
		testkit.WantSQL(f, f.db, "SELECT total FROM mazeq.batches WHERE batch = '"+batch+"'", fmt.Sprint(replacedJobs))
	}
}
