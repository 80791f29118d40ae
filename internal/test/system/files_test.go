package system

import (
	"reflect"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// Refusals too must reach their rows as solve prints them.
func TestRunReadsFilesAsSolveDoes(t *testing.T) {
	t.Parallel()
	dir := testkit.Dir(t)
	testkit.WriteFile(t, dir, "blanks.csv", "20,-1,21\n,,\n")
	testkit.WriteFile(t, dir, "sheared.txt", "0.#\n #.1\n")
	testkit.WriteFile(t, dir, "replies.csv", "id,maze,answer\na,0.1,RR\nb,0..1,\n")
	tiles := `{"": ".", "0": ".", "-1": "#", "20": "0", "21": "1", "30": "a", "31": "A", "Walls": "#", "Player": "0", "Exit": "1", "Key": "a", "Door": "A", "Pit": null}`
	input := []string{"--tiles", tiles, dir, "../../input/testdata/arrays", "../../input/testdata/tiled", "../../input/testdata/ldtk"}

	env := testkit.Servers(testkit.NATS(t), testkit.Database(t))
	env.Start(t, append([]string{"run"}, input...)...).Want(t, 1, "29 jobs done")
	stored := rowsByID(t, env.Run(t, "query", "--format", "json", "SELECT * FROM mazeq.results"))
	solve := env.Start(t, append([]string{"solve", "--json"}, input...)...)
	solve.Want(t, 1, "not indented")
	printed := rowsByID(t, solve.Stdout.String())
	if len(printed) != 29 {
		t.Fatalf("%d rows are printed", len(printed))
	}
	for id, row := range printed {
		for column, want := range row {
			if got := stored[id][column]; !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %s is stored as %v, and printed as %v", id, column, got, want)
			}
		}
	}
}
