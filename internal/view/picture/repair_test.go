package picture

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

func mended(t *testing.T, rules solver.Rules, maze string) Scene {
	t.Helper()
	scene := solve(t, rules, maze)
	s, _ := solver.New(rules)
	found, err := s.Repair(t.Context(), scene.Maze, solver.AimWinnable, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scene.Repair, scene.Subject = job.NewRepair(solver.AimWinnable, found), Repair
	return scene
}

func TestARepairIsMarkedWithItsRoute(t *testing.T) {
	for name, tt := range map[string]struct {
		scene Scene
		want  []string
	}{
		"a key and a hole": {mended(t, doors, "0.K#1"), []string{"after 2 edits, solved in 4 moves", "│0◆k✱", "→✱1*│", "✱ edited", "put key k at row 1, column 2; open the wall"}},
		"a thin wall":      {mended(t, thin, "#####/#0#1#/#####"), []string{"│ 0◆✱ 1*│", "open the wall at the right side of row 1, column 1"}},
		"as it was sent":   {asRoute(mended(t, doors, "0#1")), []string{"unsolvable", "│0◆██1*│", "open the wall at row 1, column 2"}},
	} {
		got := render(t, "plain", tt.scene)
		for _, want := range tt.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: want %q in\n%s", name, want, got)
			}
		}
	}

	// A comparison of versions gives up at a hundred changes.
	b, err := newBoard(t.Context(), mended(t, doors, "0"+strings.Repeat("#", 2*maxChanges)+"1"), anyFont)
	if err != nil || len(b.changed) != 2*maxChanges || len(b.trail.moves) != 2*maxChanges+1 {
		t.Errorf("got %d marks and %d moves, %v", len(b.changed), len(b.trail.moves), err)
	}
}
