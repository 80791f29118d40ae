package solver

import (
	"github.com/mazeq/mazeq/solver/internal/diagnosis"
	"github.com/mazeq/mazeq/solver/internal/grade"
)

// analyze adds the fields of Options.Analyze to the answer for a maze.
func (p *Puzzle) analyze(result Result) (_ Result, err error) {
	result.OpenSteps = -1
	if err = p.stranded(&result); err != nil {
		return Result{}, err
	}
	if b := p.onBoard(); b != nil && !result.MaybeLonger {
		err = analyzeOnBoard(b, &result)
		p.release()
	} else {
		err = analyzeLevel(p.onLevel(), &result)
	}
	if err != nil {
		return Result{}, err
	}

	const measuringBytes = 12 // for each cell
	allowed := p.budget
	allowed.Spend(measuringBytes * len(p.maze))
	if err := allowed.CheckMemory(); err != nil {
		err = result.forgo(FactMeasures, err)
		return result, err
	}
	game := p.validGame()
	if !game.Traits.Has(grade.MeasureNeeds) {
		result.Unknown |= FactMeasures
		return result, nil
	}
	result.DeadEnds, result.SealedCells = grade.DeadEnds(game), grade.SealedCells(game)
	if result.Solved {
		m := grade.MeasureRoute(game, result.Route)
		result.Turns, result.Revisits, result.Forks = m.Turns, m.Revisits, m.Forks
	}
	return result, nil
}

func (p *Puzzle) stranded(result *Result) (err error) {
	b := p.onBoard()
	switch {
	case b != nil && (!b.AllKeys || !result.Solved):
		result.Stranded = diagnosis.StrandedOnBoard(b)
	case result.Unknown.Has(FactReach):
		result.Unknown |= FactStranded
	default:
		result.Stranded, err = diagnosis.Stranded(p.onLevel(), result.Route, result.Solved)
	}
	return result.forgo(FactStranded, err)
}
