package system

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func level(id any, maze string) string { return fmt.Sprintf(`{"id": "%v", "maze": %q}`, id, maze) }

func TestARetryMakesNoVersionTheNewest(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	for _, batch := range []string{"stored", "queued"} {
		env.Start(t, "run", "--batch", batch, "--memory-limit", "8MiB", jobFile(t, testkit.HardJob("x"))).Want(t, 1, "")
	}
	env.Run(t, "run", "--batch", "stored", jobFile(t, level("x", "0#1")))
	env.Run(t, "submit", "--batch", "queued", jobFile(t, level("x", "0#1")))
	for _, batch := range []string{"stored", "queued"} {
		env.Run(t, "retry", batch)
	}
	env.Start(t, "worker", "--memory-limit", "8MiB")
	for _, batch := range []string{"stored", "queued"} {
		t.Run(batch, func(t *testing.T) {
			env.Run(t, "wait", batch)
			testkit.WantSQL(t, db, "SELECT status FROM mazeq.results WHERE batch = '"+batch+"' ORDER BY sent_at", "failed", "unsolvable")
		})
	}
}

func TestTheLaterLineIsTheNewest(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	env.Start(t, "worker")
	// Each message mends the ids that the one before it broke, and ends with many versions of one id.
	var lines []string
	for round := range 60 {
		for i := range 100 {
			lines = append(lines, level(100*round+i, "01"), level(100*(round+1)+i, "0#1"))
		}
		for i := range 56 {
			lines = append(lines, level("often", "0"+strings.Repeat("\n.", round)+"\n1"+strings.Repeat("\n#", i)))
		}
	}
	env.Run(t, "submit", "--wait", "--batch", "b", jobFile(t, append(lines, level("often", "10"))...))
	const newest = "(SELECT DISTINCT ON (id) id, maze FROM mazeq.results ORDER BY id, sent_at DESC) n"
	testkit.WantSQL(t, db, "SELECT maze, count(*) FROM "+newest+" GROUP BY 1 ORDER BY 2", "10|1", "0#1|100", "01|6000")
}

func TestEachSampleCounts(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	answer := func(text string) string {
		return `{"id": "x", "maze": "0.1", "meta": {"model": "m"}, "answer": ` + text + "}"
	}
	file := jobFile(t, answer(`"RR"`), answer(`"RR"`), answer(`"RR"`), answer(`"RL"`))
	for range 2 {
		wantWords(t, env.Run(t, "run", "--batch", "b", file), "Answers: 3 of 4 correct")
	}
	wantWords(t, env.Run(t, "run", "--batch", "b", jobFile(t, answer("null"), answer("null"), answer(`"RR", "sample": 4`))), "Answers: 4 of 7 correct", "missing         2")
	testkit.WantSQL(t, db, "SELECT answer, string_agg(sample::text, '' ORDER BY sample) FROM mazeq.latest GROUP BY 1 ORDER BY 1", "RL|1", "RR|1234", "NULL|12")
}

func TestEverythingGoesByTheNewestVersion(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	var earlier []string
	for i := range 200 {
		earlier = append(earlier, level("a", "0\n#\n1"+strings.Repeat("\n#", i)))
	}
	env.Run(t, "run", "--batch", "b", jobFile(t, earlier...))
	mended := env.Run(t, "run", "--batch", "b", "--fail-unsolvable", jobFile(t, level("a", "0\n#\n1"), level("a", "01")))
	env.Run(t, "wait", "--fail-unsolvable", "b")
	wantWords(t, mended, "Batch b has 1 result: 1 solved.", "200 results of earlier versions")
	if table := strings.Join(strings.Fields(env.Run(t, "status")), " "); !strings.Contains(table, " b 1 1 0 0 0 ") {
		t.Errorf("status prints %s", table)
	}

	env.Run(t, "run", "--batch", "b", jobFile(t, level("broken", "0##1")))
	wantWords(t, env.Run(t, "report", "b", "-o", "-"), "broken", "all 2 results")
	testkit.WantSQL(t, db, "SELECT id, status FROM mazeq.latest ORDER BY 1; SELECT count(*) FROM mazeq.results", "a|solved", "broken|unsolvable", "202")
	const columns = "SELECT column_name, data_type FROM information_schema.columns WHERE table_schema = 'mazeq' AND table_name = '%s' ORDER BY ordinal_position"
	testkit.WantSQL(t, db, fmt.Sprintf(columns, "latest"), testkit.SQL(t, db, fmt.Sprintf(columns, "results")))
}

func TestNoFigureComesFromAPartOfABatch(t *testing.T) {
	t.Parallel()
	env, _, _ := newServers(t)
	var lines []string
	for i := range 100_000 {
		lines = append(lines, level(i, "01"))
	}
	lines = append(lines, level("z1", "0#1"), level("z2", "0.......1"), `{"id": "z3", "maze": "01", "answer": "L"}`)
	env.Run(t, "run", "--batch", "b", jobFile(t, lines...))
	status := env.Run(t, "status", "b")
	wantWords(t, status, "walled_off      1  e.g. z1: ", "illegal         1  e.g. z3: ", "8 to 8", "Duplicates: 100,000 mazes")
	if exact := env.Run(t, "status", "--exact", "b"); exact != status {
		t.Errorf("--exact gives:\n%s", exact)
	}
}

func TestTheNewestMetaWins(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	seed := func(n int) string { return fmt.Sprintf(`{"id": "x", "maze": "01", "meta": %d}`, n) }
	const meta = "SELECT meta FROM mazeq.results"
	for _, n := range []int{1, 2, 1} {
		env.Run(t, "run", "--batch", "b", jobFile(t, seed(9), seed(n)))
		testkit.WantSQL(t, db, meta, fmt.Sprint(n))
	}
	env.Run(t, "submit", "--batch", "b", "--analyze", jobFile(t, seed(3)))
	env.Run(t, "run", "--batch", "b", jobFile(t, seed(4)))
	env.Start(t, "worker")
	env.Run(t, "wait", "b")
	testkit.WantSQL(t, db, "SELECT meta, losable FROM mazeq.results", "4|f")
}

func TestAnOldBatchWithJobsQueuedIsKept(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	file := jobFile(t, level("x", "01"))
	for _, batch := range []string{"idle", "queued", "queued by another client"} {
		env.Run(t, "run", "--batch", batch, file)
	}
	env.Run(t, "submit", "--batch", "queued", "--queue", "other", file)
	testkit.Publish(t, js, `{"batch": "queued by another client", "maze": "01"}`)
	env.Run(t, "delete", "--older-than", "1us")
	testkit.WantSQL(t, db, "SELECT batch FROM mazeq.results ORDER BY 1", "queued", "queued by another client")
	slices.Concat(env, testkit.Env{"NATS_URL="}).Start(t, "delete", "--older-than", "1us").Want(t, 2, "set NATS_URL")
}

func TestAReaderReadsOneDatabase(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	_, _, other := newServers(t)
	env.Run(t, "run", "--batch", "b", jobFile(t, level("x", "01")))
	for _, role := range []string{"mazeq_reader", testkit.Reader(t, other)} {
		for _, view := range []string{"results", "batches", "stored_results"} {
			if _, err := testkit.TrySQL(db, "SET LOCAL ROLE "+role+"; TABLE mazeq."+view); err == nil || !strings.Contains(err.Error(), "permission denied") {
				t.Errorf("%s reads %s: %v", role, view, err)
			}
		}
	}
	testkit.WantSQL(t, db, "SET LOCAL ROLE "+testkit.Reader(t, db)+"; SELECT id FROM mazeq.latest", "x")
}
