package system

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

const thirdSample = "testdata/formats/3"

func wantThirdRows(t *testing.T, db string) {
	t.Helper()
	testkit.WantSQL(t, db, "SELECT id, sample, round(cost::numeric, 2), shortest, repair_edits, verdict, correct, length(maze) FROM mazeq.latest ORDER BY 1, 2",
		"boxes|1|2.00|t|NULL|NULL|NULL|4", "graded|1|2.00|t|NULL|missing|f|4", "graded|2|2.00|t|NULL|longer|t|4", "mended|1|NULL|NULL|1|NULL|NULL|3",
		"priced|1|2.83|t|NULL|NULL|NULL|7", "route-1|1|1.00|t|NULL|NULL|NULL|8383", "route-2|1|2.00|t|NULL|NULL|NULL|8383")
}

func TestRowsOfTheThirdSchemaOpen(t *testing.T) {
	t.Parallel()
	db := storedDatabase(t, 3, thirdSample+"/rows.sql")
	env := testkit.Servers(testkit.NATS(t), db)
	if out := env.Run(t, "status", "stored"); !strings.Contains(out, "7 results: 6 solved, 1 unsolvable") {
		t.Errorf("the summary is:\n%s", out)
	}
	if out := env.Run(t, "run", "--batch", "stored", thirdSample+"/jobs.jsonl"); !strings.Contains(out, "7 jobs were repeats") {
		t.Errorf("the same jobs did not find their rows:\n%s", out)
	}
	wantThirdRows(t, db)
}

func TestMessagesOfTheThirdFrameOpen(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	publishSamples(t, js, thirdSample)
	env.Start(t, "worker")
	env.Run(t, "wait", "queued")
	wantThirdRows(t, db)
}
