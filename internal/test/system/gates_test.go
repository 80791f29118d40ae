package system

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestGates(t *testing.T) {
	t.Parallel()
	env, _, _ := newServers(t)
	env.Start(t, "worker")
	for i, c := range []struct {
		flag, job string
		status    int
		says      string
	}{
		{"--fail-losable", `{"maze": "0kK1", "rules": "dungeon"}`, 0, ""},
		{"--fail-losable", `{"maze": ".K0kK1", "rules": "dungeon", "analyze": false}`, 1, "1 maze can be lost"},
		{"--fail-wrong", `{"maze": "0.1", "answer": "RR"} {"maze": "0#1", "answer": -1} {"maze": "01"}`, 0, ""},
		{"--fail-wrong", `{"maze": "0.1", "answer": "RLRR"}`, 1, "1 answer had no verdict that is correct"},
		{"--fail-wrong", `{"maze": "0.1", "answer": null}`, 1, "1 answer had no verdict that is correct"},
		{"--fail-wrong", `{"maze": "0.1"}`, 1, "no job has an answer"},
		{"--fail-losable", `{"maze": "0#1"}`, 1, "1 maze cannot be won at all"},
		{"--fail-unsolvable", `{"maze": "0.1", "answer": "L"}`, 0, ""},
	} {
		t.Run(c.flag+" "+c.job, func(t *testing.T) {
			file := jobFile(t, strings.ReplaceAll(c.job, "} {", "}\n{"))
			env.Start(t, "solve", c.flag, file).Want(t, c.status, c.says)
			env.Start(t, "run", "--batch", strconv.Itoa(i), c.flag, file).Want(t, c.status, c.says)
			env.Start(t, "wait", c.flag, strconv.Itoa(i)).Want(t, c.status, c.says)
			env.Start(t, "submit", c.flag, file).Want(t, 2, c.flag+" needs --wait")

			again := env.Start(t, "submit", "--wait", "--batch", strconv.Itoa(i), c.flag, file)
			again.Want(t, c.status, c.says)
			if out := again.Stdout.String(); !strings.Contains(out, "added no row") {
				t.Errorf("the summary of jobs that were sent again is:\n%s", out)
			}
		})
	}
}

func TestCompareAndQueryAsGates(t *testing.T) {
	t.Parallel()
	env, _, _ := newServers(t)
	send := func(batch, maze string) {
		env.Run(t, "run", "--batch", batch, testkit.WriteFile(t, t.TempDir(), "job.json", fmt.Sprintf(`{"id": "=x", "maze": %q}`, maze)))
	}
	send("good", "0aA.1")
	send("bad", "0A.a1")
	const broke = `{"id":"=x","change":"broke","old":{"status":"solved","steps":4,"cost":4,"shortest":true,"losable":null},` +
		`"new":{"status":"unsolvable","steps":null,"cost":null,"shortest":null,"losable":null}}`
	if got := env.Run(t, "compare", "--json", "good", "bad"); got != broke+"\n" {
		t.Errorf("compare --json prints %s", got)
	}
	env.Start(t, "compare", "--fail-worse", "good", "bad").Want(t, 1, "1 broke")
	env.Start(t, "compare", "--fail-worse", "bad", "good").Want(t, 0, "1 fixed")
	env.Start(t, "compare", "--fail-worse", "good", "typo").Want(t, 2, `"typo" has no results`)
	send("bad", "0aA.1")
	env.Start(t, "compare", "--fail-worse", "good", "bad").Want(t, 0, "the newest was compared")

	env.Start(t, "query", "--fail-if-rows", "SELECT id FROM results WHERE steps > 3").Want(t, 1, "returned 2 rows")
	env.Run(t, "query", "--fail-if-rows", "SELECT id FROM results WHERE steps > 4")
	env.Start(t, "query", "--fail-if-rows", "SELECT typo FROM results").Want(t, 2, "typo")

	env.Start(t, "delete", "--older-than", "30d", "good").Want(t, 2, "either a batch or an age")
	env.Start(t, "delete", "--older-than", "-1d").Want(t, 2, "above 0")
	if got := env.Run(t, "delete", "--older-than", "0.5d1h") + env.Run(t, "delete", "--older-than", "1us"); got !=
		"No batch is that old.\nDeleted 1 result of batch good.\nDeleted 2 results of batch bad.\n" {
		t.Errorf("delete --older-than prints:\n%s", got)
	}
}

func TestCSVGuardsFormulasAndLeavesNumbersAlone(t *testing.T) {
	t.Parallel()
	env, _, _ := newServers(t)
	const texts = "SELECT unnest(ARRAY['-1', '+2.5', '-1+1', '@.a', '''@.a', '''a']) AS t"
	if got := env.Run(t, "query", "--format", "csv", texts); got != "t\n-1\n+2.5\n'-1+1\n'@.a\n''@.a\n'a\n" {
		t.Errorf("got %q", got)
	}
	if got := env.Run(t, "query", "--format", "csv", "--raw", texts); got != "t\n-1\n+2.5\n-1+1\n@.a\n'@.a\n'a\n" {
		t.Errorf("--raw gives %q", got)
	}
}
