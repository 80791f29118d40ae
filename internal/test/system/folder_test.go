package system

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// contents describes all that a folder holds: names, permissions and text.
func contents(t *testing.T, dir string) string {
	t.Helper()
	var all strings.Builder
	testkit.Check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			text, _ := os.ReadFile(path) // a folder has none
			fmt.Fprintf(&all, "%s %v %.200q\n", path, must(entry.Info()).Mode(), text)
		}
		return err
	}))
	return all.String()
}

func TestALocalFolderWithFilesOfTheUserIsRefused(t *testing.T) {
	t.Parallel()
	const fields = `"nats_port": 21003, "nats_password": "a", "postgres_port": 21004, "postgres_password": "b", "admin_password": "c"`
	wantRefusal := func(t *testing.T, dir, name string) {
		t.Helper()
		before := contents(t, dir)
		command := localEnv(t, dir).Start(t, "status")
		<-command.Done()
		if after := contents(t, dir); after != before {
			t.Errorf("the folder held:\n%sand now holds:\n%.1000s", before, after)
		}
		command.Want(t, 2, name)
		command.Want(t, 2, "use another --data-dir")
	}
	for _, file := range [][2]string{
		{"local.json", `{"theme": "dark"}`}, {"local.json", `{}`}, {"local.json", ""}, {"local.json", "null"},
		{"local.json", `{"postgres_port": 5432}`}, {"local.json", `{` + fields + `, "theme": "dark"}`}, {"local.json", `{` + fields + `} {}`},
		{"local.json/notes", "mine"}, {"nats.log", "mine"}, {"postgres.log", "mine"}, {"host.log", "mine"},
		{"users.lock", "mine"}, {"host.lock", "mine"}, {"ready.lock", "mine"},
		{"nats/notes", "mine"}, {"downloads/taxes", "mine"}, {"postgres/postmaster.pid", "mine"}, {".initdb-notes/a", "mine"},
	} {
		t.Run(file[0], func(t *testing.T) {
			dir := testkit.Dir(t)
			testkit.WriteFile(t, dir, file[0], file[1])
			wantRefusal(t, dir, strings.Split(file[0], "/")[0])
		})
	}
	for _, name := range []string{"local.json", "nats.log", "users.lock"} {
		t.Run(name+" as a link", func(t *testing.T) {
			dir := testkit.Dir(t)
			testkit.Check(t, os.Symlink("not-yet-there", filepath.Join(dir, name)))
			wantRefusal(t, dir, name)
		})
	}
}

func TestLocalModeLeavesOtherFilesAlone(t *testing.T) {
	t.Parallel()
	parent := testkit.Dir(t)
	dir := parent + "/*" // as a pattern, it would take in its neighbour
	levels := filepath.Dir(testkit.WriteFile(t, dir, "levels/a.txt", "01"))
	testkit.WriteFile(t, parent, "neighbour/.initdb-notes/a", "mine")
	mine := func() string { return contents(t, levels) + contents(t, parent+"/neighbour") }
	before := mine()

	// This much is left by a first start that is killed.
	for name, text := range map[string]string{"users.lock": "", "ready.lock": "", "host.log": "mazeq: interrupted\n"} {
		testkit.WriteFile(t, dir, name, text)
	}
	env := localEnv(t, dir)
	env.Run(t, "run", "--batch", "b", levels)
	env.Run(t, "status", "b")
	if after := mine(); after != before {
		t.Errorf("there was:\n%sand there is:\n%s", before, after)
	}
}
