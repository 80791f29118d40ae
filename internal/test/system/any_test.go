package system

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestAnyRouteTheWholeWay(t *testing.T) {
	t.Parallel()
	env, _, _ := newServers(t)
	rows := func(batch string) string {
		return env.Run(t, "query", "--format", "csv", "SELECT concat_ws(' ', status, shortest, turns > 0) AS r FROM results WHERE batch = '"+batch+"'")
	}
	// Its fewest moves take more than the fixed effort, and under a second.
	level := testkit.WriteFile(t, t.TempDir(), "level.jsonl", env.Run(t, "gen", "--family", "picnic", "--size", "50", "--seed", "5", "--count", "1", "--json"))

	env.Start(t, "solve", "--memory-limit", "256KiB", level).Want(t, 1, "the maze can be won, and --any-route")
	env.Start(t, "solve", "--any-route", level).Want(t, 0, "a shorter one may exist")
	summary := env.Run(t, "run", "--batch", "any", "--any-route", "--analyze", level)
	if !strings.Contains(summary, "Not proved shortest: 1 of 1 route") || strings.Contains(summary, "\nSteps") || rows("any") != "r\nsolved f t\n" {
		t.Errorf("the rows are %q, and the summary is:\n%s", rows("any"), summary)
	}

	env.Run(t, "run", "--batch", "exact", level)
	env.Start(t, "compare", "exact", "any").Want(t, 0, "No change")
	env.Start(t, "compare", "any", "exact").Want(t, 0, "No change")

	env.Run(t, "run", "--batch", "exact", "--any-route", "--analyze", level)
	summary = env.Run(t, "run", "--batch", "any", level)
	if got := rows("any") + rows("exact"); strings.Contains(summary, "Not proved") || got != strings.Repeat("r\nsolved t\n", 2) {
		t.Errorf("in either order the shortest route must stand, without the other's turns; the rows are %q, and the summary is:\n%s", got, summary)
	}
}
