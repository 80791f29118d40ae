package solver

import (
	"context"

	"github.com/mazeq/mazeq/internal/play"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/grade"
)

// analyze adds the fields of Options.Analyze to the answer for a maze.
func (s *Solver) analyze(ctx context.Context, maze string, result Result, opts Options) (Result, error) {
	e, err := s.engineFor(ctx, maze, opts)
	if err != nil {
		return Result{}, err
	}
	result.OpenSteps = -1
	if err := e.analyze(&result); err != nil {
		return Result{}, err
	}

	const measuringBytes = 12 // for each cell
	allowed := budget.New(ctx, opts.MemoryLimit)
	allowed.Spend(measuringBytes * len(maze))
	if err := allowed.CheckMemory(); err != nil {
		err = result.forgo(FactMeasures, err)
		return result, err
	}
	g, _ := s.legend.Parse(maze) // it has been solved
	game := play.NewGame(g)
	result.DeadEnds, result.SealedCells = grade.DeadEnds(game), grade.SealedCells(game)
	if result.Solved {
		m := grade.MeasureRoute(game, result.Route)
		result.Turns, result.Revisits, result.Forks = m.Turns, m.Revisits, m.Forks
	}
	return result, nil
}
