//go:build ci

package system

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/testkit"
)

// The released worker and submitter have prepared every statement that they
// use by the time that the schema changes under them.
func TestTheReleaseKeepsWorkingThroughTheMigration(t *testing.T) {
	t.Parallel()
	db := testkit.DirectDatabase(t)
	today := testkit.Servers(testkit.NATS(t), db)
	released := today.Using(testkit.Released(t))
	worker := released.Start(t, "worker", "--concurrency", "1")
	worker.Stderr.Await(t, "worker started")

	cmd := released.Command(t, "submit", "--wait", "--batch", "b", "-")
	stdin := must(cmd.StdinPipe())
	submitter := testkit.Start(t, cmd)
	sendAndRepeat := func(id string) {
		const row = "SELECT wants_analysis FROM mazeq.result_rows WHERE id = '%s'"
		must(fmt.Fprintf(stdin, `{"id": %q, "maze": "a0A1"}`+"\n", id))
		testkit.AwaitSQL(t, db, fmt.Sprintf(row, id), "f")
		must(fmt.Fprintf(stdin, `{"id": %q, "maze": "a0A1", "analyze": true}`+"\n", id))
		testkit.AwaitSQL(t, db, fmt.Sprintf(row, id), "t")
	}
	sendAndRepeat("before")

	// Today's commands read the old schema, and leave it as it is.
	for _, args := range [][]string{{"status"}, {"status", "b"}, {"show", "b", "before"}} {
		today.Run(t, args...)
	}
	testkit.WantSQL(t, db, "SELECT max(version_id) FROM mazeq.schema_version", "1")

	today.Run(t, "migrate")
	sendAndRepeat("after")
	testkit.Check(t, stdin.Close())
	submitter.Want(t, 0, "4 jobs done")
	if log := worker.Stderr.String(); strings.Contains(log, "WARN") {
		t.Errorf("the released worker had trouble:\n%s", log)
	}

	const rows = "SELECT id, winnable, needed_keys, losable, dead_ends FROM mazeq.results ORDER BY id"
	testkit.WantSQL(t, db, rows, "after|t|a|NULL|NULL", "before|t|a|NULL|NULL")
	worker.Kill()
	today.Run(t, "run", "--batch", "b", "--analyze", testkit.WriteFile(t, t.TempDir(), "job.json", `{"id": "before", "maze": "a0A1"}`))
	testkit.WantSQL(t, db, rows, "after|t|a|NULL|NULL", "before|t|a|f|2")
}
