package system

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/migrations"
)

// storedDatabase returns one at some version of the schema, with the rows of a file.
func storedDatabase(t *testing.T, version int, rows string) string {
	db := testkit.Database(t)
	testkit.SQL(t, db, "CREATE SCHEMA mazeq; CREATE TABLE mazeq.schema_version (id serial, version_id bigint, is_applied boolean, tstamp timestamp)")
	for _, name := range must(fs.Glob(migrations.FS, "*.sql"))[:version] {
		testkit.SQL(t, db, string(must(migrations.FS.ReadFile(name))))
	}
	testkit.SQL(t, db, string(must(os.ReadFile(rows))))
	return db
}

// Like the other samples, this one is never edited or made again.
func TestRowsOfTheSecondSchemaOpen(t *testing.T) {
	t.Parallel()
	const sample = "testdata/formats/2"
	db := storedDatabase(t, 2, sample+"/rows.sql")

	out := testkit.Servers(testkit.NATS(t), db).Run(t, "run", "--batch", "stored", sample+"/jobs.jsonl")
	if !strings.Contains(out, "5 jobs were repeats") {
		t.Errorf("the same jobs did not find their rows:\n%s", out)
	}
	testkit.WantSQL(t, db, "SELECT id, steps, trap_route, answer, verdict, meta->>'model', worker FROM mazeq.results ORDER BY 1, 6",
		"floor|3|NULL|NULL|NULL|NULL|sample", "graded|2|NULL|RRRL|overshoot|one|sample", `graded|2|NULL|["R","R"]|optimal|two|sample`,
		"places|2|NULL|NULL|NULL|NULL|sample", "trap|3|RLL|NULL|NULL|NULL|sample")
}

func TestAWorkerStopsAtADatabaseThatItCannotUse(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	testkit.SQL(t, db, "INSERT INTO mazeq.schema_version (version_id, is_applied) VALUES (9999, true)")
	env.Start(t, "worker").Want(t, 2, "upgrade mazeq")
	env.Start(t, "worker", "--database-url", testkit.Database(t, "ENCODING SQL_ASCII TEMPLATE template0")).Want(t, 2, "its encoding is SQL_ASCII")
}

func TestALackingColumnEndsTheWorkAndLosesNoJob(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	testkit.SQL(t, db, "ALTER TABLE mazeq.result_rows RENAME stranded TO gone")
	env.Start(t, "run", "--batch", "b", testkit.WriteFile(t, t.TempDir(), "maze.txt", "01")).Want(t, 2, `column "stranded"`)
	env.Start(t, "worker").Want(t, 2, "its schema has been altered")

	testkit.SQL(t, db, "ALTER TABLE mazeq.result_rows RENAME gone TO stranded")
	env.Start(t, "worker")
	testkit.AwaitSQL(t, db, "SELECT steps FROM mazeq.results", "1")
}

func TestAWorkerIsNotReadyWhileItsHostIsReadOnly(t *testing.T) {
	t.Parallel()
	db, address := testkit.StartPostgres(t, "fsync=off").URL("postgres"), fmt.Sprint("127.0.0.1:", testkit.Port(t))
	env := testkit.Servers(testkit.NATS(t), db)
	env.Start(t, "worker", "--listen", address)
	for _, step := range []struct {
		readOnly string
		status   int
	}{{"off", http.StatusOK}, {"on", http.StatusServiceUnavailable}, {"off", http.StatusOK}} {
		testkit.SQL(t, db, "ALTER SYSTEM SET default_transaction_read_only = "+step.readOnly)
		testkit.SQL(t, db, "SELECT pg_reload_conf()")
		testkit.Eventually(t, fmt.Sprint("/readyz gives ", step.status), func() bool {
			status, _ := testkit.Get(t, address, "/readyz")
			return status == step.status
		})
	}
	env.Run(t, "submit", "--wait", testkit.WriteFile(t, t.TempDir(), "maze.txt", "01"))
}
