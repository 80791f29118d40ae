package system

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/gen/sift"
	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestRunStoresWhatSolvePrints(t *testing.T) {
	t.Parallel()
	answers := []string{`null`, `""`, `"RRDD"`, `["left", "up"]`, `12`, `"no route"`, `"perhaps"`}
	var jobs strings.Builder
	for _, family := range gen.LevelFamilies {
		for i := range 2 * len(answers) {
			fmt.Fprintf(&jobs, `{"id": "%s-%02d", "maze": %q, "rules": %s, "answer": %s}`+"\n",
				family.Name, i, family.Level(4, 1, i), sift.JSONOf(&family), answers[i%len(answers)])
		}
	}
	path := testkit.WriteFile(t, testkit.Dir(t), "jobs.jsonl", jobs.String())
	env := testkit.Servers(testkit.NATS(t), testkit.Database(t))
	env.Run(t, "run", "--analyze", path)

	stored := rowsByID(t, env.Run(t, "query", "--format", "json", "SELECT * FROM mazeq.results"))
	printed := rowsByID(t, env.Run(t, "solve", "--json", "--analyze", path))
	if want := strings.Count(jobs.String(), "\n"); len(stored) != want || len(printed) != want {
		t.Fatalf("%d rows are stored and %d printed, want %d", len(stored), len(printed), want)
	}
	for id, row := range printed {
		for column, want := range row {
			if got := stored[id][column]; !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %s is stored as %v, and printed as %v", id, column, got, want)
			}
		}
	}
}

func rowsByID(t *testing.T, lines string) map[any]map[string]any {
	t.Helper()
	rows := map[any]map[string]any{}
	for line := range strings.Lines(lines) {
		var row map[string]any
		testkit.Check(t, json.Unmarshal([]byte(line), &row))
		rows[row["id"]] = row
	}
	return rows
}
