package system

import (
	"io"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// jobFile writes a file with a job on each line.
func jobFile(t *testing.T, lines ...string) string {
	t.Helper()
	return testkit.WriteFile(t, t.TempDir(), "jobs.jsonl", strings.Join(lines, "\n")+"\n")
}

// startPiped starts mazeq, and returns its standard input too.
func startPiped(t *testing.T, env testkit.Env, args ...string) (*testkit.Process, io.WriteCloser) {
	t.Helper()
	cmd := env.Command(t, args...)
	input := must(cmd.StdinPipe())
	return testkit.Start(t, cmd), input
}

func wantWords(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.2000s", part, text)
		}
	}
}
