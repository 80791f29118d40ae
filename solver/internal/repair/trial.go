package repair

import (
	"slices"

	"github.com/mazeq/mazeq/internal/maze/play"
	"github.com/mazeq/mazeq/solver/internal/board"
	"github.com/mazeq/mazeq/solver/internal/budget"
	"github.com/mazeq/mazeq/solver/internal/draft"
	"github.com/mazeq/mazeq/solver/internal/search"
)

// A verdict is what the engines say of a maze.
type verdict struct {
	mended bool
	lost   *search.Level // if not, and if known: a position of it from which no play wins
}

// judge reads a maze from its text, as a solve would.
func (m *mender) judge(maze string, safe bool) (verdict, error) {
	if b := board.Load(m.Game.Legend, maze, m.budget); b != nil { // which has no way to lose
		defer b.Release()
		m.effort -= int64(len(maze) / 2)
		return verdict{mended: b.Explore(nil, 0).Won}, nil
	}
	g, fault := m.Game.Parse(maze)
	if fault != nil {
		panic("repair: an edit made a maze invalid: " + fault.Reason)
	}
	m.effort -= int64(4*len(maze) + 100*len(g.Marks))
	level := search.New(play.NewGame(g), m.budget)
	winnable, err := level.Winnable()
	if err != nil || !winnable || !safe {
		return verdict{winnable && err == nil, &level}, err
	}
	m.effort -= int64(4*len(maze) + 100*len(g.Marks))
	lost, losable, err := level.Lost()
	return verdict{!losable && err == nil, lost}, err
}

func (m *mender) isMended(maze string) (bool, error) {
	v, err := m.judge(maze, m.Safe)
	return v.mended, err
}

// try judges some edits, and keeps them if they are the best repair so far.
func (m *mender) try(edits []draft.Edit) (verdict, error) {
	if err := m.check(); err != nil {
		return verdict{}, err
	}
	maze := m.draft.Text(edits)
	v, err := m.judge(maze, m.Safe)
	if budget.IsFull(err) { // other edits may make an easier level
		m.doubt = true
		return verdict{}, nil
	}
	if cost := m.draft.Cost(edits...); v.mended && cost <= m.bestCost {
		if m.best == nil {
			m.effort = min(m.effort, m.usual/4)
		}
		m.best, m.bestCost, m.bestMaze = slices.Clone(edits), cost, maze
	}
	return v, err
}

// remedies follows a survey that cost nothing. It returns a cut for a draft that
// has failed its trial all the same.
func (m *mender) remedies(v verdict) ([]draft.Edit, error) {
	if v.lost == nil || !m.draft.Traits.Has(draft.Helped) {
		return m.draft.Touched(), nil
	}
	m.effort -= int64(4 * len(m.Maze))
	region, err := v.lost.Region()
	if err != nil {
		return m.draft.Touched(), m.check()
	}
	return m.draft.Around(v.lost.Game.Grid, region.Stood), nil
}
