package board_test

import (
	"context"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
)

func load(tb testing.TB, rules solver.Rules) func(maze string) *board.Board {
	legend, fault := grid.NewLegend(grid.Rules[solver.Goal](rules))
	if fault != nil {
		tb.Fatal(fault)
	}
	return func(maze string) *board.Board { return board.Load(legend, maze, budget.New(context.Background(), 0)) }
}

func TestABoardTakesWhatNeedsOnlyKeptKeys(t *testing.T) {
	dungeon, _ := solver.Preset("dungeon")
	binary, _ := solver.Preset("binary")
	inHand := dungeon
	inHand.StartKeys = "a"
	for _, c := range []struct {
		rules           solver.Rules
		taken, declined string
	}{
		{dungeon, "0aA1 0s.1 0k.1 0K.1 0..", "0kK1 0sS1 0$1 0>1 0@@1 0?1 001 ..1"},
		{inHand, "0abB1", "0A1"},
		{binary, "010 001", "100 0"},
	} {
		for maze := range strings.FieldsSeq(c.taken) {
			if load(t, c.rules)(maze) == nil {
				t.Errorf("%s was declined", maze)
			}
		}
		for maze := range strings.FieldsSeq(c.declined) {
			if load(t, c.rules)(maze) != nil {
				t.Errorf("%s was taken", maze)
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	classic, _ := solver.Preset("classic")
	load := load(b, classic)
	for _, family := range []string{"field", "scatter"} {
		b.Run(family, func(b *testing.B) {
			maze, _ := gen.Series{Family: family, Height: 200, Width: 200}.Maze(0)
			b.SetBytes(int64(len(maze)))
			for b.Loop() {
				load(maze).Release()
			}
		})
	}
}
