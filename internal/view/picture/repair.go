package picture

import (
	"context"
	"errors"
	"slices"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// showRepair turns the scene into that of the mended level and its route, which no result holds.
func (b *board) showRepair(ctx context.Context) error {
	rules, err := job.ParseRules(b.Rules)
	if err != nil {
		return err
	}
	b.edits, b.repairWords = b.Repair.List(), b.RepairWords(nil)
	mended := &job.Result{Maze: b.Repair.Maze, Rules: b.Rules}
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	mended.Result, err = rules.Solver.Solve(ctx, mended.Maze, solver.Options{AnyRoute: true})
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case mended.Solved:
		mended.Status = job.Solved
	default:
		b.repairWords += "; the route is not drawn, as finding it passed a limit"
	}
	b.Result, b.Subject, b.Other = mended, Route, ""
	return nil
}

// markEdits follows readMaze.
func (b *board) markEdits() {
	for _, e := range b.edits {
		if cell := (e.Row-1)*b.width + e.Column - 1; cell >= 0 && cell < len(b.cells) {
			b.changed = append(b.changed, cell)
		}
	}
}

func (b *board) isEdited(cell int) bool {
	_, found := slices.BinarySearch(b.changed, cell)
	return found && b.edits != nil
}

// changeName says what the mark on a changed cell means.
func (b *board) changeName() string {
	if b.edits != nil {
		return "edited"
	}
	return "changed"
}
