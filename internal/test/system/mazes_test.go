package system

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestReplacingABatchReplacesTheMazesThatItsRowsShare(t *testing.T) {
	t.Parallel()
	env, _, _ := newServers(t)
	for _, length := range []int{9000, 9000, 9001} {
		maze := "0" + strings.Repeat(".", length-2) + "1"
		jobs := fmt.Sprintf("{\"id\": 1, \"maze\": %q}\n{\"id\": 2, \"maze\": %[1]q}\n", maze)
		env.Run(t, "run", "--batch", "b", "--replace", testkit.WriteFile(t, t.TempDir(), "jobs.jsonl", jobs))
		got := env.Run(t, "query", "--format", "csv", `SELECT concat_ws(' ', sum(length(maze)),
			(SELECT string_agg(batch || length(maze), ' ') FROM mazeq.mazes)) AS r FROM results`)
		if want := fmt.Sprintf("r\n%d b%d\n", 2*length, length); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
