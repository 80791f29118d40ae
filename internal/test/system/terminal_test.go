package system

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// forged would start a line of its own, and then clear the screen, if a terminal got it as it is.
const forged = "a\nFORGED\tb\r\x1b[2J\u009b\u202e"

func TestNamesStayOnTheirLine(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	named := func(folder, ending, text string) string {
		return testkit.WriteFile(t, dir, folder+"/"+forged+ending, text)
	}
	good, missing := named("levels", "-good.txt", "01"), filepath.Join(dir, forged)
	named("levels", "-closed.txt", "0#1")
	named("levels", "-bad.txt", "0?1")
	named("levels", ".png", "")
	empty, rules := named("other", ".txt", ""), named("other", ".json", "{")
	testkit.Check(t, os.Symlink("nowhere", filepath.Join(dir, "levels", forged+"-link")))
	taken := filepath.Dir(named("data", "/nats.log", "mine"))
	levels, db := filepath.Join(dir, "levels"), testkit.Database(t)
	servers := testkit.Servers(testkit.NATS(t), db)

	check := func(env testkit.Env, args ...string) {
		t.Helper()
		command := env.Start(t, args...)
		<-command.Done()
		said := command.Stdout.String() + command.Stderr.String()
		if !strings.Contains(said, "FORGED") || strings.Contains(said, "\nFORGED") || strings.Contains(said, "FORGED\t") || strings.ContainsAny(said, "\r\x1b\u009b\u202e") {
			t.Errorf("%q says: %q", args, said)
		}
	}
	for _, args := range [][]string{
		{"solve", missing}, {"solve", empty}, {"solve", empty, empty}, {"solve", "--names", levels}, {"solve", "--show", levels},
		{"solve", filepath.Join(dir, "no such file or directory\nFORGED")},
		{"solve", "--rules", rules, good}, {"solve", "--tiles", missing, good}, {"solve", good, "-o", missing + "/a.svg"},
		{"solve", "--" + forged}, {forged},
		{"run", "--batch", "old", levels}, {"run", "--batch", "new", good, empty}, {"submit", "--batch", "queued", levels},
		{"status", "old"}, {"compare", "old", "new"}, {"show", "old", good}, {"show", "old", good, "--row", "2"}, {"show", "old", missing},
		{"report", "old", "-o", missing + "/a.html"},
	} {
		check(servers, args...)
	}
	check(append(servers, "NATS_CA="+missing), "submit", good)
	check(testkit.Env{"DATABASE_URL=" + strings.Replace(db, "=disable", "=require", 1), "PGSSLROOTCERT=" + missing}, "query", "SELECT 1")
	check(localEnv(t, taken), "status")
	check(append(localEnv(t, testkit.Dir(t)), "MAZEQ_POSTGRES_BIN="+missing), "status") // told by another process
}

func TestErrorsKeepTheirOwnLines(t *testing.T) {
	t.Parallel()
	dir, env := t.TempDir(), testkit.Env{"DATABASE_URL=" + testkit.Database(t)}
	first, second := testkit.WriteFile(t, dir, "a.txt", ""), testkit.WriteFile(t, dir, "b.txt", "")
	env.Start(t, "solve", first, second).Want(t, 2, " holds no maze\n"+second)
	env.Start(t, "query", "SELECT nothing()").Want(t, 2, "\nNo function matches")
	env.Start(t, "solv").Want(t, 2, "\n\tsolve")

	old := testkit.Dir(t)
	testkit.Check(t, os.Chmod(testkit.WriteFile(t, old, "postgres", "#!/bin/sh\necho 'postgres (PostgreSQL) 14.2'"), 0o755))
	append(localEnv(t, testkit.Dir(t)), "MAZEQ_POSTGRES_BIN="+old).Start(t, "status").Want(t, 2, "has version 14\ninstall it with")
}
