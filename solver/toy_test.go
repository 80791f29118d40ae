//go:build ci

package solver_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

// toyEdits add two mechanics to a copy of the source. A spring throws the player
// on to the next cell, if that is floor. Under "wrap", a move off one side comes
// in at the other. They touch only the legend, play and the look, and name no trait.
var toyEdits = []struct{ file, before, add string }{
	{"solver/rules.go", "}\n\nconst (\n\tlower", "Springs string `json:\"springs,omitempty\"`\nWrap string `json:\"wrap,omitempty\"`\n"},
	{"internal/maze/grid/rules.go", "}\n\n// FieldNames", "Springs, Wrap string\n"},
	{"internal/maze/grid/tile.go", ")\n\nvar roles", "Spring\n"},
	{"internal/maze/grid/tile.go", "\tUnknown: ", "Spring: {\"spring\", 1},\n"},
	{"internal/maze/grid/legend.go", "\tExitNeeds, Spent KeySet", "Wraps bool\n"},
	{"internal/maze/grid/legend.go", "Fields: rules.fields()", "Wraps: rules.Wrap != \"\", "},
	{"internal/maze/grid/legend.go", "Wall: rules.Wall", "Spring: rules.Springs, "},

	{"internal/maze/play/step.go", "\tswitch {\n\tcase !allowed:", `
		if p := g.Place(from); g.Wraps && !g.Contains(to) && (move == Left || move == Right) {
			to = g.Cell(grid.Place{Row: p.Row, Column: g.Width - 1 - p.Column})
			allowed = g.Tiles[to] != grid.WallTile
		}
		if beyond := g.Beside(to, move); allowed && g.Tiles[to].Role() == grid.Spring && g.Tiles[beyond] == grid.FloorTile {
			to = beyond
		}
	`},
	{"internal/view/picture/looks.go", "\tcase grid.Item:", "case grid.Spring:\ns.look, s.ink = &look{\"spring\", \"↯\", false, \"z\", device, mark.drawSwitch}, sceneryInk\n"},
}

// toyTests are copied from testdata/toy into the packages that they test.
var toyTests = map[string]string{"answers.go": "internal/view/picture", "declined.go": "solver/internal/search"}

func TestAMechanicNeedsOnlyTheLegendPlayAndALook(t *testing.T) {
	t.Parallel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := filepath.Abs("..")
	must(err)
	scratch, replaced := t.TempDir(), map[string]string{}
	for i, edit := range toyEdits {
		path := filepath.Join(root, edit.file)
		if replaced[path] == "" {
			replaced[path] = path
		}
		text, err := os.ReadFile(replaced[path])
		must(err)
		if strings.Count(string(text), edit.before) != 1 {
			t.Fatalf("%s does not have %q just once", edit.file, edit.before)
		}
		replaced[path] = filepath.Join(scratch, strconv.Itoa(i))
		must(os.WriteFile(replaced[path], []byte(strings.Replace(string(text), edit.before, edit.add+edit.before, 1)), 0o644))
	}
	args := []string{"test", "-overlay", filepath.Join(scratch, "overlay"), "-vet=off", "-v", "-run", "^TestToy"}
	for name, folder := range toyTests {
		replaced[filepath.Join(root, folder, "toy_test.go")] = filepath.Join(root, "solver/testdata/toy", name)
		args = append(args, "../"+folder)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	must(err)
	must(os.WriteFile(args[2], overlay, 0o644))

	output, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil || strings.Count(string(output), "--- PASS") != 3 {
		t.Fatalf("%v\n%s", err, output)
	}
}
