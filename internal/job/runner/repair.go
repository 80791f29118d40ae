package runner

import (
	"errors"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// repair follows the solve of a puzzle, whose error it returns unless it has a
// worse one. It is a search of its own, so a slow solve does not use up its time.
func (r *Runner) repair(l *loan, j *job.Job, p *solver.Puzzle, solveErr error, out *job.Result) error {
	refusal, refused := errors.AsType[*solver.Error](solveErr)
	if j.Repair == "" || refused && refusal.Code != solver.MemoryLimit {
		return solveErr
	}
	l.deadline = r.deadline(sinceEpoch())
	found, err := p.Repair(l, j.Repair, solver.Options{MemoryLimit: r.budget.size, RepairEffort: int(r.timeLimit / DefaultTimeLimit)})
	if err != nil {
		return err
	}
	out.Repair = job.NewRepair(j.Repair, found)
	return solveErr
}
