package system

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"syscall"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

const (
	allRows    = "SELECT batch, id, status FROM mazeq.results ORDER BY 1, 2; SELECT batch, total FROM mazeq.batches ORDER BY 1"
	storedRows = "SELECT count(*) FROM mazeq.result_rows"
)

func TestAReplaceThatFailsLeavesTheBatchAsItWas(t *testing.T) {
	t.Parallel()
	for name, try := range map[string]func(t *testing.T, env testkit.Env, db string){
		"wrong rules": func(t *testing.T, env testkit.Env, _ string) {
			env.Start(t, "run", "--batch", "b", "--replace", "--rules", "zelda", jobFile(t, level("old", "0.1"))).Want(t, 1, "")
		},
		"wrong rules, with no wait": func(t *testing.T, env testkit.Env, _ string) {
			env.Start(t, "submit", "--batch", "b", "--replace", "--rules", "zelda", jobFile(t, level("old", "0.1"))).Want(t, 1, "unknown symbol")
		},
		"files that are cut short": func(t *testing.T, env testkit.Env, _ string) {
			var zipped bytes.Buffer
			w := gzip.NewWriter(&zipped)
			must(fmt.Fprint(w, "01\n\n01\n\n"))
			testkit.Check(t, w.Flush())
			for _, content := range []string{
				zipped.String(), `[{"maze": "01"}, {"maze": "01"}`, `{"maze": "01"}` + "\n" + `{"maze": "0`, "3\n1 2\n01\n1 2\n01\n", "id,maze\na,01\nb,\"0.\n.",
			} {
				env.Start(t, "run", "--batch", "b", "--replace", testkit.WriteFile(t, t.TempDir(), "cut", content)).Want(t, 2, "cannot be read to its end")
			}
		},
		"SIGKILL": func(t *testing.T, env testkit.Env, db string) { interruptReplace(t, env, db, syscall.SIGKILL) },
		"SIGTERM": func(t *testing.T, env testkit.Env, db string) { interruptReplace(t, env, db, syscall.SIGTERM) },
		"Ctrl-C":  func(t *testing.T, env testkit.Env, db string) { interruptReplace(t, env, db, syscall.SIGINT) },
		"a cancel": func(t *testing.T, env testkit.Env, db string) {
			submit, input := startPiped(t, env, "submit", "--batch", "b", "--replace", "-")
			must(fmt.Fprintln(input, level("new", "01")))
			awaitStored(t, db, "new")
			env.Run(t, "cancel", "b")
			testkit.Check(t, input.Close())
			submit.Want(t, 2, "was not replaced")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			env, _, db := newServers(t)
			env.Start(t, "worker")
			env.Run(t, "submit", "--wait", "--batch", "b", jobFile(t, level("old", "0.1")))
			try(t, env, db)
			env.Run(t, "wait", "b")
			testkit.WantSQL(t, db, allRows, "b|old|solved", "b|1")

			env.Run(t, "submit", "--wait", "--batch", "b", "--replace", jobFile(t, level("last", "01")))
			testkit.WantSQL(t, db, allRows+";"+storedRows, "b|last|solved", "b|1", "1")
		})
	}
}

func awaitStored(t *testing.T, db, id string) {
	t.Helper()
	testkit.AwaitSQL(t, db, storedRows+" WHERE id = '"+id+"'", "1")
}

func interruptReplace(t *testing.T, env testkit.Env, db string, signal syscall.Signal) {
	t.Helper()
	run, input := startPiped(t, env, "run", "--batch", "b", "--replace", "-")
	must(fmt.Fprintln(input, level("new", "01")))
	awaitStored(t, db, "new")
	run.Signal(signal)
	<-run.Done()
	if signal != syscall.SIGKILL {
		run.Want(t, 2, "")
		wantWords(t, run.Stderr.String(), `batch "b" was not replaced`)
	}
}

func TestOfTwoReplacesAtOnceTheLaterRemains(t *testing.T) {
	t.Parallel()
	for _, endsFirst := range []int{0, 1} {
		t.Run(fmt.Sprint(endsFirst), func(t *testing.T) {
			t.Parallel()
			env, _, db := newServers(t)
			env.Start(t, "worker")
			env.Run(t, "submit", "--wait", "--batch", "b", jobFile(t, level("old", "01")))
			var ends [2]func()
			for i := range ends {
				submit, input := startPiped(t, env, "submit", "--batch", "b", "--replace", "-")
				must(fmt.Fprintln(input, level(fmt.Sprint("first of ", i), "01")+"\n"+level("both", "01")))
				awaitStored(t, db, fmt.Sprint("first of ", i))
				ends[i] = func() {
					must(fmt.Fprintln(input, level(fmt.Sprint("last of ", i), "01")))
					testkit.Check(t, input.Close())
					<-submit.Done()
				}
			}
			ends[endsFirst]()
			ends[1-endsFirst]()
			env.Run(t, "wait", "--fail-unsolvable", "b")
			testkit.WantSQL(t, db, allRows+";"+storedRows, "b|both|solved", "b|first of 1|solved", "b|last of 1|solved", "b|3", "3")
		})
	}
}

func TestAReplaceTouchesOnlyItsBatch(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	env.Run(t, "run", "--batch", "b", "--analyze", jobFile(t, level("same", "01")))
	env.Run(t, "submit", "--batch", "b", jobFile(t, level("queued", "01")))
	testkit.Publish(t, js, `{"batch": "b", "id": "foreign", "maze": "01"}`+"\n"+`{"batch": "c", "id": "foreign", "maze": "01"}`)
	const elsewhere = `{"batch": "d", "id": "x", "maze": "01"}`
	env.Start(t, "run", "--batch", "b", "--replace", jobFile(t, elsewhere)).Want(t, 2, "no job for the batch")
	testkit.WantSQL(t, db, allRows, "b|same|solved", "d|x|solved", "b|1", "d|1")

	env.Start(t, "run", "--batch", "b", "--replace", jobFile(t, level("invalid", "?"), level("same", "01"), elsewhere)).Want(t, 1, "deleted 1 old result")
	env.Start(t, "worker")
	env.Run(t, "wait", "c")
	testkit.WantSQL(t, db, allRows, "b|invalid|invalid", "b|same|solved", "c|foreign|solved", "d|x|solved", "b|2", "c|1", "d|1")
	testkit.WantSQL(t, db, "SELECT losable FROM mazeq.results WHERE id = 'same'", "NULL")
}
