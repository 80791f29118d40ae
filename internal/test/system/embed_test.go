package system

import (
	"os"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// Each public package must work from a module that cannot see the internal ones.
func TestAnotherModuleEmbedsMazeq(t *testing.T) {
	t.Parallel()
	env, js, _ := newServers(t)
	testkit.Publish(t, js, `{"batch":"b","id":"x","maze":"a0A1"}`)

	dir := t.TempDir()
	read := func(path string) string { return string(must(os.ReadFile(path))) }
	testkit.WriteFile(t, dir, "go.mod", strings.Replace(read(testkit.Root()+"/go.mod"), module, "example.com/game", 1)+
		"\nrequire "+module+" v0.0.0\nreplace "+module+" => "+testkit.Root()+"\n")
	testkit.WriteFile(t, dir, "go.sum", read(testkit.Root()+"/go.sum"))
	testkit.WriteFile(t, dir, "main.go", read("testdata/game/main.go"))
	if got, want := testkit.Shell(t, dir, env, "go run ."), "solver: LRRR\nworker: LRRR\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
