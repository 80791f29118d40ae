package db

import (
	"cmp"

	"github.com/mazeq/mazeq/internal/db/column"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// combine returns the row of a job that has two results, and whether the later
// one made a difference. What is known is never thrown away. The first keeps its
// meta, which is the same or else goes by when each was sent.
func combine(first, later *job.Result) (merged job.Result, differs bool) {
	if first.Status == job.Failed && (later.Status != job.Failed || later.Maze != "") {
		merged = *later
		merged.Meta = first.Meta
		merged.SurelyWinnable = later.Status == job.Failed && (first.SurelyWinnable || later.SurelyWinnable)
		merged.Grade, merged.Repair = fuller(later.Grade, first.Grade), betterRepair(first, later)
		return merged, true
	}
	switch merged = *first; {
	case first.MaybeLonger && later.Status == job.Solved && !later.MaybeLonger:
		merged = *later
		merged.Meta = first.Meta
		fillIn(&merged, *first)
	case first.Status.Answered() && later.Status == first.Status:
		fillIn(&merged, *later)
	}
	if first.Status != job.Invalid {
		merged.Repair = betterRepair(first, later)
	}
	merged.Maze = cmp.Or(first.Maze, later.Maze)
	return merged, merged != *first
}

// fillIn gives r what another result with the same status knows and r does not.
func fillIn(r *job.Result, other job.Result) {
	if other.Steps != r.Steps || other.Cost != r.Cost { // its route cannot stand in for r's
		other.Unknown |= solver.FactMeasures
	}
	lacked, otherLacks := lacking(r), lacking(&other)
	gained := lacked &^ otherLacks
	column.Stored.CopyFacts(r, &other, gained)
	if gained.Has(solver.FactMeasures) { // they are those of one route
		r.Route, r.KeyOrder = other.Route, other.KeyOrder
	}
	if gained != 0 {
		r.Analyze = r.Analyze || other.Analyze
		r.Unknown = lacked & otherLacks & (r.Unknown | other.Unknown)
	}
	if r.TrapRoute == other.TrapRoute { // an earlier release gave no reason
		r.TrapReason = cmp.Or(r.TrapReason, other.TrapReason)
	}
	if r.Code == solver.Undiagnosed && other.Code != solver.Undiagnosed {
		r.Code, r.Reason = other.Code, other.Reason
	}
	r.Grade = fuller(r.Grade, other.Grade)
}

// lacking returns the facts that passed a limit, or that were never looked for.
func lacking(r *job.Result) solver.Facts {
	switch {
	case !r.Analyze:
		return r.Unknown | ^solver.FactReach
	case r.Unknown.Has(solver.FactLosable):
		return r.Unknown | solver.FactTrap
	}
	return r.Unknown
}

// fuller returns the first grade, unless the other says more.
func fuller(first, other solver.Grade) solver.Grade {
	// An earlier release knew fewer notations.
	gainsVerdict := (first.Verdict == "" || first.Verdict == solver.Unreadable) && other.Verdict != "" && other.Verdict != first.Verdict
	gainsLeft := first.Verdict == other.Verdict && first.Left < 0 && other.Left >= 0
	if other != (solver.Grade{}) && (first == solver.Grade{} || gainsVerdict || gainsLeft) {
		return other
	}
	return first
}
