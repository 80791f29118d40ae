package system

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// The samples in testdata/formats are what users have stored. They are never
// edited or made again: a failure here is a break of compatibility.
const formats = "testdata/formats/1"

const sampleQuery = `
	SELECT id, status, steps, reason_code, needed_keys, meta, rules->>'start', left(maze_hash, 8)
	FROM mazeq.results WHERE id NOT IN ('failed', 'in parts') AND batch = `

var sampleRows = []string{
	`2|unsolvable|NULL|key_unreachable|NULL|NULL|A|cfa12549`,
	`bad field|invalid|NULL|bad_job|NULL|NULL|0|NULL`,
	`bad rules|invalid|NULL|bad_rules|NULL|NULL|NULL|938db8c9`,
	`bad symbol|invalid|NULL|bad_symbol|NULL|NULL|0|2d18d0ac`,
	`packed|solved|64|NULL|NULL|NULL|0|00627e74`,
	`solved|solved|5|NULL|a|{"seed": 17}|0|dd38afa4`,
	`wide|solved|2|NULL|NULL|NULL|@|dd8c9342`,
}

func TestAStoredDatabaseOpens(t *testing.T) {
	t.Parallel()
	db := testkit.Database(t)
	testkit.SQL(t, db, string(must(os.ReadFile(formats+"/database.sql"))))
	env := testkit.Servers(testkit.NATS(t), db)
	env.Run(t, "migrate")
	testkit.WantSQL(t, db, sampleQuery+"'stored' ORDER BY id", sampleRows...)

	// The same jobs must still find their rows, and a failed one be mended.
	env.Start(t, "worker")
	env.Run(t, "retry", "--wait", "stored")
	env.Start(t, "run", "--concurrency", "1", "--batch", "stored", formats+"/jobs.jsonl").Want(t, 1, "7 jobs done")
	testkit.WantSQL(t, db, "SELECT total, solved, unsolvable, invalid, failed FROM mazeq.batches", "8|4|1|3|0")
}

func TestQueuedMessagesOpen(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	const ticket = "01020300000000000000000000000000"
	for i, path := range must(filepath.Glob(formats + "/messages/*")) {
		_, subject, _ := strings.Cut(filepath.Base(path), "_")
		header := nats.Header{"Mazeq-Ticket": {ticket + " " + strconv.Itoa(i)}}
		must(js.PublishMsg(t.Context(), &nats.Msg{Subject: subject, Header: header, Data: must(os.ReadFile(path))}))
	}
	testkit.Publish(t, js, string(must(os.ReadFile(formats+"/jobs.jsonl"))))
	env.Start(t, "worker")

	testkit.AwaitSQL(t, db, sampleQuery+"'queued' ORDER BY id", sampleRows...)
	testkit.AwaitSQL(t, db, sampleQuery+"'default' ORDER BY id", sampleRows...)
	testkit.AwaitSQL(t, db, "SELECT steps FROM mazeq.results WHERE id = 'in parts'", "2001")
	testkit.AwaitSQL(t, db, "SELECT sum(solved) FROM mazeq.receipts WHERE submission = '"+ticket+"'", "4")
}

func TestLocalSettingsOpen(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	testkit.WriteFile(t, dir, "local.json", string(must(os.ReadFile(formats+"/local.json"))))
	_, natsURL, databaseURL := startLocal(t, localEnv(t, dir))
	if !strings.Contains(natsURL, ":SAMPLENATS@") || !strings.Contains(databaseURL, ":SAMPLEMAZEQ@") {
		t.Errorf("the passwords were not kept: %s %s", natsURL, databaseURL)
	}
	testkit.WantSQL(t, strings.Replace(databaseURL, "mazeq:SAMPLEMAZEQ", "postgres:SAMPLEADMIN", 1), "SELECT count(*) FROM mazeq.results", "0")
}
