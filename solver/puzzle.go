package solver

import (
	"context"

	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/kept"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// A Puzzle is one maze under a Solver's rules, for asking about it more than
// once: it is parsed once, and solved once for any number of answers. Its methods
// are those of [Solver]. It is not safe for concurrent use.
type Puzzle struct {
	solver *Solver
	maze   string
	game   *play.Game // made on first use, as most mazes need only a board
	chart  chart      // if it is a map with eight moves

	result   Result
	isSolved bool
	analysis *Result // result with all that Options.Analyze adds, once that is known
	anyRoute bool    // the option under which those were found
	declined bool    // the maze makes no board

	// These last for one call, each of whose searches has the whole budget.
	budget budget.Budget
	board  *board.Board // from a pool
	level  search.Level
}

// Prepare returns the puzzle of a maze. If the maze is invalid, each question to it says so.
func (s *Solver) Prepare(maze string) *Puzzle { return &Puzzle{solver: s, maze: maze} }

// Solve is [Solver.Solve].
func (p *Puzzle) Solve(ctx context.Context, opts Options) (Result, error) {
	p.begin(ctx, opts)
	defer p.end()
	result, err := p.solve(kept.Asked(opts.Analyze || !opts.SkipRoute))
	if err == nil && opts.Analyze {
		result, err = p.analyzed(result)
	}
	if opts.SkipRoute {
		result.Route, result.KeyOrder = "", ""
	}
	return result, err
}

// Region is [Solver.Region].
func (p *Puzzle) Region(ctx context.Context, opts Options) (Region, error) {
	p.begin(ctx, opts)
	defer p.end()
	if b := p.onBoard(); b != nil {
		return regionOnBoard(b), nil
	}
	if err := p.parse(); err != nil {
		return Region{}, err
	}
	region, err := regionOfLevel(p.onLevel())
	return region, publicError(err)
}

func (p *Puzzle) parse() error {
	if p.game != nil {
		return nil
	}
	g, fault := p.solver.legend.Parse(p.maze)
	if fault != nil {
		return p.solver.refusal(fault, p.maze)
	}
	p.game = play.NewGame(g)
	return nil
}

// validGame is for a maze that has been solved, or has passed a limit.
func (p *Puzzle) validGame() *play.Game {
	_ = p.parse()
	return p.game
}

func (p *Puzzle) begin(ctx context.Context, opts Options) {
	p.budget = budget.New(ctx, opts.MemoryLimit)
	if opts.AnyRoute != p.anyRoute { // no answer may depend on what was asked before
		p.anyRoute, p.isSolved, p.analysis = opts.AnyRoute, false, nil
	}
}

func (p *Puzzle) end() {
	p.release()
	p.budget, p.level = budget.Budget{}, search.Level{}
}

// onBoard returns the maze's board as it was loaded, or nil if it makes none.
func (p *Puzzle) onBoard() *board.Board {
	if p.board != nil {
		p.board.Reset()
	} else if p.solver.boards && !p.declined {
		p.board = board.Load(p.solver.legend, p.maze, p.budget)
		p.declined = p.board == nil
	}
	return p.board
}

func (p *Puzzle) onLevel() search.Level {
	if p.level.Game == nil {
		p.level = search.New(p.validGame(), p.budget)
	}
	return p.level
}

// release must also follow a search that was cut short, which leaves the board's waves in disorder.
func (p *Puzzle) release() {
	if p.board != nil {
		p.board.Release()
		p.board = nil
	}
}

func (p *Puzzle) solve(asked kept.Asked) (result Result, err error) {
	if p.isSolved {
		return p.result, nil
	}
	if result, err = p.search(asked); err != nil {
		p.release()
		return Result{SurelyWinnable: result.SurelyWinnable && budget.IsLimit(err)}, publicError(err)
	}
	if asked == kept.ItsMoves && result.Unknown == 0 && result.Code != Undiagnosed { // else a later call may ask for more, or have more time
		p.result, p.isSolved = result, true
	}
	return result, nil
}

// search uses the quickest form that the maze has.
func (p *Puzzle) search(asked kept.Asked) (result Result, err error) {
	if b := p.onBoard(); b != nil && (!p.anyRoute || kept.IsQuick(b)) {
		return solveOnBoard(b, asked)
	}
	if p.chart.Chart == nil {
		if err := p.parse(); err != nil {
			return result, err
		}
	}
	result, searched, err := p.solveOnChart()
	if result.Solved || err != nil {
		return result, err
	}
	if err := p.parse(); err != nil {
		return result, err
	}
	if searched {
		return diagnose(p.onLevel())
	}
	return solveLevel(p.onLevel(), p.anyRoute)
}

// analyzed is analyze that keeps what it finds, unless a later call may find more.
func (p *Puzzle) analyzed(result Result) (Result, error) {
	if p.analysis != nil {
		whole := *p.analysis
		whole.Unknown = result.Unknown // of an answer
		return whole, nil
	}
	result, err := p.analyze(result)
	if err == nil && p.isSolved && result.Unknown == 0 {
		p.analysis = new(result)
	}
	return result, err
}
