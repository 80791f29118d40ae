package solver_test

import (
	"strings"
	"testing"
)

func TestTheHintIsThePresetWithTheFewestSymbols(t *testing.T) {
	s := newSolver(t, preset(t, "classic"))
	for maze, want := range map[string]string{"11111/1P0C1/1E111": "so-long", "010/000": "binary", "0kK1": "dungeon", "0gG1": "letters"} {
		if err := s.Check(rows(maze)); err == nil || !strings.Contains(err.Error(), `preset "`+want+`"`) {
			t.Errorf("%s: got %v, want a hint of %s", maze, err, want)
		}
	}
}
