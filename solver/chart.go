package solver

import (
	"github.com/mazeq/mazeq/internal/maze/grid"
	"github.com/mazeq/mazeq/solver/internal/corners"
)

// A chart serves every start and exit on one map, with no grid made for each.
type chart struct {
	*corners.Chart
	first *grid.Grid // of the puzzle that made it
}

// Under returns the puzzle of the same maze under another Solver's rules. Where
// those differ only in StartAt and ExitAt, the two share what has been worked out
// about the map, and so must not be used at the same time.
func (p *Puzzle) Under(s *Solver) *Puzzle {
	other := s.Prepare(p.maze)
	if ours, theirs := &p.solver.rules, s.rules; ours.StartAt != "" && ours.ExitAt != "" && theirs.StartAt != "" && theirs.ExitAt != "" {
		if theirs.StartAt, theirs.ExitAt = ours.StartAt, ours.ExitAt; theirs == *ours {
			other.chart = p.chart
		}
	}
	return other
}

// solveOnChart searches a maze that makes a chart, if its start and exit are open. It does not say why there is no route.
func (p *Puzzle) solveOnChart() (result Result, searched bool, err error) {
	var start, exit grid.Cell
	switch {
	case p.game != nil && p.game.Traits.Has(corners.Needs):
		start, exit = p.game.Start, p.game.Marks[0]
	case p.game == nil && p.chart.Chart != nil:
		start, exit = p.chart.first.CellAt(*p.solver.legend.StartAt), p.chart.first.CellAt(*p.solver.legend.ExitAt)
	default:
		return result, false, nil
	}
	if p.chart.Chart == nil {
		if p.chart.Chart, err = corners.NewChart(p.game.Grid, p.budget); err != nil {
			return result, false, err
		}
		p.chart.first = p.game.Grid
	}
	if !p.chart.IsOpen(start) || !p.chart.IsOpen(exit) {
		return result, false, nil
	}
	route, winnable, err := p.chart.Shortest(start, exit, p.budget)
	return Result{Solved: winnable, Cost: route.Cost.Float(), Steps: int(route.Cost.Whole + route.Cost.Roots), Route: route.Moves}, true, err
}
