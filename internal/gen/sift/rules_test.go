package sift

import (
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/solver"
)

func TestAWarehouseCanBeWon(t *testing.T) {
	family := gen.FindLevelFamily("boxes")
	s, _ := solver.New(RulesOf(family))
	for i := range 40 {
		level := family.Level(1+i%4, 1, i)
		result, err := s.Solve(t.Context(), level, solver.Options{})
		if boxes := strings.Count(level, "$") + strings.Count(level, "*"); !result.Solved || boxes != 1+i%4 {
			t.Fatalf("%d boxes, %+v, %v\n%s", boxes, result, err, level)
		}
	}
}
