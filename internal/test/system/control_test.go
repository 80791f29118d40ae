package system

import (
	"maps"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// unbounded are limits that a hard job does not reach within a test.
var unbounded = []string{"--concurrency", "1", "--time-limit", "1h", "--memory-limit", "4GiB"}

// easyThenHard returns a file whose first job gets its row, and whose second does not.
func easyThenHard(t *testing.T) string {
	t.Helper()
	return testkit.WriteFile(t, t.TempDir(), "jobs.jsonl", `{"id": "easy", "maze": "01"}`+"\n"+testkit.HardJob("hard"))
}

func TestCtrlCCancelsARunsOwnJobsAndSIGTERMLeavesThem(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	jobs := easyThenHard(t)
	env.Run(t, "submit", "--batch", "interrupted", testkit.WriteFile(t, t.TempDir(), "theirs.jsonl", `{"id": "theirs", "maze": "01"}`))
	for batch, c := range map[string]struct {
		signal syscall.Signal
		says   string
	}{
		"interrupted": {syscall.SIGINT, "are cancelled; to finish, run the command again with --batch interrupted"},
		"terminated":  {syscall.SIGTERM, "2 jobs accepted and will not be lost"},
	} {
		run := env.Start(t, append([]string{"run", "--batch", batch, jobs}, unbounded...)...)
		testkit.AwaitSQL(t, db, "SELECT id FROM mazeq.results WHERE batch = '"+batch+"'", "easy")
		run.Signal(c.signal)
		run.Want(t, 2, c.says)
	}
	testkit.WantSQL(t, db, "SELECT count(*) FROM mazeq.workers", "0")

	env.Start(t, "worker", "--memory-limit", "8MiB")
	env.Run(t, "wait", "interrupted")
	env.Start(t, "wait", "terminated").Want(t, 1, "")
	testkit.WantSQL(t, db, "SELECT batch, id FROM mazeq.results ORDER BY 1, 2", "interrupted|easy", "interrupted|theirs", "terminated|easy", "terminated|hard")
}

func TestOtherWorkersHelpARun(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	jobs := testkit.WriteFile(t, t.TempDir(), "jobs.jsonl", testkit.HardJob("hard")+"\n"+`{"id": "easy", "maze": "01"}`)
	run := env.Start(t, append([]string{"run", "--batch", "b", jobs}, unbounded...)...)
	testkit.AwaitSQL(t, db, "SELECT position FROM mazeq.claims", "0")
	env.Start(t, "worker", "--memory-limit", "8MiB")
	testkit.AwaitSQL(t, db, "SELECT id FROM mazeq.results", "easy")
	run.Kill()
	env.Start(t, "wait", "b").Want(t, 1, "")
	testkit.WantSQL(t, db, "SELECT total FROM mazeq.batches", "2")
}

func TestACancelEndsWhateverWaitsForItsJobs(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	jobs := easyThenHard(t)
	run := env.Start(t, append([]string{"run", "--batch", "b", jobs}, unbounded...)...)
	testkit.AwaitSQL(t, db, "SELECT id FROM mazeq.results", "easy")
	submit, wait := env.Start(t, "submit", "--wait", "--queue", "other", "--batch", "b", jobs), env.Start(t, "wait", "b")
	submit.Stderr.Await(t, "no worker is pulling")
	wait.Stderr.Await(t, "worker")

	env.Run(t, "cancel", "b")
	for _, p := range []*testkit.Process{run, submit, wait} {
		p.Want(t, 2, `batch "b": the jobs were cancelled`)
	}
	if got := env.Run(t, "wait", "b"); !strings.Contains(got, "has 1 result: 1 solved") {
		t.Errorf("a later wait prints:\n%s", got)
	}
}

func TestASummarySaysThatRowsWereDeletedMeanwhile(t *testing.T) {
	t.Parallel()
	env, _, db := newServers(t)
	first := env.Start(t, append([]string{"worker", "--grace", "1ms"}, unbounded...)...)
	submit := env.Start(t, "submit", "--wait", "--batch", "b", easyThenHard(t))
	testkit.AwaitSQL(t, db, "SELECT count(counts) FROM mazeq.claims", "1")
	wait := env.Start(t, "wait", "b")
	wait.Stderr.Await(t, "waiting for the workers")
	env.Start(t, "delete", "b").Want(t, 0, "mazeq cancel b")

	first.Signal(syscall.SIGTERM)
	first.Want(t, 0, "")
	env.Start(t, "worker", "--memory-limit", "8MiB")
	for _, p := range []*testkit.Process{submit, wait} {
		p.Want(t, 1, "")
		if got := p.Stdout.String(); !strings.Contains(got, "were deleted while this command waited") || strings.Contains(got, "repeat") {
			t.Errorf("%v prints:\n%s", p.Cmd.Args, got)
		}
	}
}

func TestWaitingForJobsFromOtherClients(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	testkit.Publish(t, js, `{"batch": "b", "maze": "01"}`)
	wait := env.Start(t, "wait", "b")
	wait.Stderr.Await(t, "no worker is pulling")
	testkit.Publish(t, js, testkit.HardJob("sent after the wait began"))
	env.Start(t, append([]string{"worker"}, unbounded...)...)
	wait.Want(t, 0, "")

	var status map[string][]map[string]jsontext.Value
	testkit.Check(t, json.Unmarshal([]byte(env.Run(t, "status", "--json")), &status))
	if pending := string(status["batches"][0]["pending"]); pending != "null" {
		t.Errorf("with a message of another client queued, pending is %s", pending)
	}
	delete(status["batches"][0], "pending")
	delete(status["batches"][0], "seconds_left")
	for view, object := range map[string]map[string]jsontext.Value{"batches": status["batches"][0], "workers": status["workers"][0]} {
		testkit.WantSQL(t, db, `SELECT column_name FROM information_schema.columns WHERE table_schema = 'mazeq' AND table_name = '`+view+`' ORDER BY column_name COLLATE "C"`,
			slices.Sorted(maps.Keys(object))...)
	}
}
