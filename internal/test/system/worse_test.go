package system

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestFailWorsePassesOnlyWhatIsKnownToBeNoWorse(t *testing.T) {
	t.Parallel()
	env, _, _ := newServers(t)
	const safe, losable, walled, invalid = "0kK1", ".K0kK1", "0#1", "0?1"
	batches := map[string]bool{}
	batchOf := func(level string) string { // a maze, or none, and a + to analyse it
		maze, analyze := strings.CutSuffix(level, "+")
		name := "of " + level
		jobs := []string{fmt.Sprintf(`{"id": "kept", "maze": "01", "analyze": %t}`, analyze)}
		if maze != "" {
			jobs = append(jobs, fmt.Sprintf(`{"id": "x", "maze": %q, "analyze": %t}`, maze, analyze))
		}
		if !batches[name] {
			batches[name] = true
			<-env.Start(t, "run", "--rules", "dungeon", "--batch", name, jobFile(t, jobs...)).Done()
		}
		return name
	}
	for _, c := range []struct{ old, new, says string }{
		{"", safe, ""}, {"+", safe + "+", ""}, {walled, walled, ""}, {walled + "+", safe + "+", ""}, {losable + "+", losable + "+", ""}, {safe, safe + "+", ""},
		{"", walled, "x: it is unsolvable"},
		{"", invalid, "x: it is invalid"},
		{walled, invalid, "x: it is invalid"},
		{"+", losable + "+", "x: it can be lost"},
		{walled + "+", losable + "+", "x: it can be lost"},
		{safe + "+", losable, "x: it is not known"},
		{safe + "+", safe, "x: it is not known"},
		{"+", losable, "x: it is not known"},
	} {
		t.Run(c.old+" to "+c.new, func(t *testing.T) {
			env.Start(t, "compare", "--fail-worse", batchOf(c.old), batchOf(c.new)).Want(t, min(len(c.says), 1), c.says)
		})
	}
}

func TestFailWorseNeedsWholeBatches(t *testing.T) {
	t.Parallel()
	env, js, _ := newServers(t)
	good := jobFile(t, `{"id": "x", "maze": "01"}`)
	for _, batch := range []string{"old", "queued", "by another client", "whole"} {
		env.Run(t, "run", "--batch", batch, good)
	}
	env.Run(t, "submit", "--batch", "queued", "--queue", "other", jobFile(t, `{"id": "x", "maze": "0#1"}`))
	testkit.Publish(t, js, `{"batch": "by another client", "id": "x", "maze": "0#1"}`)

	env.Start(t, "compare", "--fail-worse", "old", "queued").Want(t, 1, "batch queued still has jobs queued")
	env.Start(t, "compare", "--fail-worse", "old", "by another client").Want(t, 1, "still has jobs queued")
	env.Run(t, "compare", "--fail-worse", "old", "whole")
	env.Run(t, "cancel", "queued")
	env.Start(t, "compare", "--fail-worse", "old", "queued").Want(t, 1, "lost jobs to a cancel")

	blind := slices.Concat(env, testkit.Env{"NATS_URL="})
	blind.Run(t, "compare", "old", "whole")
	blind.Start(t, "compare", "--fail-worse", "old", "whole").Want(t, 2, "set NATS_URL")
	env.Start(t, "wait", "--queue", "third", "--fail-unsolvable", "by another client").Want(t, 1, "still has jobs queued")
}

func TestACancelStopsTheGatesUntilAnInputIsWhole(t *testing.T) {
	t.Parallel()
	env, js, db := newServers(t)
	env.Start(t, "worker")
	good := func(batch string) string { return fmt.Sprintf(`{"batch": %q, "id": "good", "maze": "01"}`, batch) }
	dropBadJob := func(t *testing.T, batch string) {
		t.Helper()
		env.Run(t, "submit", "--wait", jobFile(t, good(batch)))
		env.Run(t, "submit", "--queue", "idle", "--batch", batch, jobFile(t, `{"id": "bad", "maze": "0#1"}`))
		env.Run(t, "cancel", batch)
		env.Run(t, "wait", batch)
		env.Start(t, "wait", "--fail-unsolvable", batch).Want(t, 1, "lost jobs to a cancel")
	}
	// slowly leaves an input open once its job has a row.
	slowly := func(t *testing.T, batch string) (*testkit.Process, func() error) {
		t.Helper()
		submit, input := startPiped(t, env, "submit", "--batch", batch, "-")
		id := fmt.Sprint(submit.Cmd.Process.Pid)
		must(fmt.Fprintf(input, `{"id": %q, "maze": "01"}`+"\n", id))
		testkit.AwaitSQL(t, db, "SELECT count(*) FROM mazeq.results WHERE id = '"+id+"'", "1")
		return submit, input.Close
	}

	for batch, sendWhole := range map[string]func(t *testing.T, batch string){
		"submit":       func(t *testing.T, b string) { env.Run(t, "submit", jobFile(t, good(b))) },
		"run":          func(t *testing.T, b string) { env.Run(t, "run", jobFile(t, good(b))) },
		"replace":      func(t *testing.T, b string) { env.Run(t, "submit", "--replace", "--batch", b, jobFile(t, good(b))) },
		"other client": func(t *testing.T, b string) { testkit.Publish(t, js, good(b)) },
		"many batches": func(t *testing.T, b string) {
			jobs := []string{good(b)}
			for i := range 40 {
				jobs = append(jobs, good(fmt.Sprint(i)))
			}
			env.Run(t, "submit", jobFile(t, jobs...))
		},
		"slow input": func(t *testing.T, b string) {
			submit, end := slowly(t, b)
			testkit.Check(t, end())
			submit.Want(t, 0, "")
		},
	} {
		t.Run(batch, func(t *testing.T) {
			dropBadJob(t, batch)
			sendWhole(t, batch)
			env.Run(t, "wait", "--fail-unsolvable", batch)
		})
	}

	t.Run("what is not whole", func(t *testing.T) {
		across, end := slowly(t, "b")
		dropBadJob(t, "b")
		testkit.Check(t, end())
		across.Want(t, 0, "")
		killed, _ := slowly(t, "b")
		killed.Kill()
		env.Start(t, "wait", "--fail-unsolvable", "b").Want(t, 1, "lost jobs to a cancel")
		wantWords(t, env.Run(t, "status", "b"), "was cancelled, with about 1 job dropped")
	})

	for name, signal := range map[string]syscall.Signal{"killed": syscall.SIGKILL, "interrupted": syscall.SIGINT} {
		t.Run("a submit that is "+name, func(t *testing.T) {
			env.Run(t, "run", jobFile(t, good(name)))
			submit, _ := slowly(t, name)
			submit.Signal(signal)
			env.Start(t, "wait", "--fail-unsolvable", name).Want(t, 1, "part of an input that was cut short")
			env.Start(t, "compare", "--fail-worse", name, name).Want(t, 1, "part of an input that was cut short")
			env.Run(t, "submit", jobFile(t, good(name)))
			env.Run(t, "wait", "--fail-unsolvable", name)
		})
	}

	t.Run("a replacement that is killed", func(t *testing.T) {
		env.Run(t, "run", jobFile(t, good("kept")))
		replace, input := startPiped(t, env, "submit", "--replace", "--batch", "kept", "-")
		must(fmt.Fprintln(input, `{"id": "staged", "maze": "01"}`))
		testkit.AwaitSQL(t, db, "SELECT count(*) FROM mazeq.result_rows WHERE id = 'staged'", "1")
		replace.Kill()
		env.Run(t, "wait", "--fail-unsolvable", "kept")
	})

	t.Run("a cancel that drops nothing", func(t *testing.T) {
		env.Run(t, "run", jobFile(t, good("done")))
		env.Run(t, "cancel", "done")
		env.Run(t, "wait", "--fail-unsolvable", "done")
	})

	t.Run("an input that is interrupted while workers keep up", func(t *testing.T) {
		run, input := startPiped(t, env, "run", "-")
		must(fmt.Fprintln(input, good("part")))
		testkit.AwaitSQL(t, db, "SELECT total FROM mazeq.batches WHERE batch = 'part'", "1")
		run.Signal(syscall.SIGTERM)
		run.Want(t, 2, "")
		env.Start(t, "wait", "--fail-unsolvable", "part").Want(t, 1, "an interruption")
		env.Run(t, "run", jobFile(t, good("part")))
		env.Run(t, "wait", "--fail-unsolvable", "part")
	})

	t.Run("Ctrl-C", func(t *testing.T) {
		run := env.Start(t, append([]string{"run", "--queue", "own", "--batch", "c", easyThenHard(t)}, unbounded...)...)
		testkit.AwaitSQL(t, db, "SELECT id FROM mazeq.results WHERE batch = 'c'", "easy")
		run.Signal(syscall.SIGINT)
		run.Want(t, 2, "cancelled")
		env.Start(t, "wait", "--fail-unsolvable", "c").Want(t, 1, "lost jobs to a cancel")
	})
}

func TestSolveSaysWhichAnswersAreNotCorrect(t *testing.T) {
	t.Parallel()
	solve := testkit.Env{}.Start(t, "solve", jobFile(t, `{"id": "good", "maze": "0.1", "answer": "RR"}`, `{"id": "bad", "maze": "0.1", "answer": "U"}`))
	solve.Want(t, 0, "bad: illegal: move 1")
	if out, said := solve.Stdout.String(), solve.Stderr.String(); out != "2\n2\n" || strings.Contains(said, "good") {
		t.Errorf("it prints %q and says %q", out, said)
	}
}
