package picture

import (
	"fmt"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// Findings are sentences on a result, each empty where it does not apply. They
// hold users' text as it is.
type Findings struct{ Cause, Trap, Repair, Answer string }

// Find returns why a result has no route, how it can be lost or mended, and what its answer is worth.
func Find(r *job.Result) Findings {
	f := Findings{Cause: r.Reason, Repair: r.RepairWords(nil)}
	switch {
	case r.Losable && r.Unknown.Has(solver.FactTrap):
		f.Trap = "it can be lost, but the search for a trap passed a limit"
	case r.Losable:
		f.Trap = "it can be lost in " + plural(r.TrapSteps, "move")
		if r.TrapReason != "" {
			f.Trap += ": " + r.TrapReason
		}
	}
	switch verdict := r.Grade.Verdict; {
	case verdict.Correct() || verdict == solver.Missing:
		f.Answer = "the answer is " + string(verdict)
	case verdict != "":
		f.Answer = fmt.Sprintf("the answer is graded %s: %s", verdict, r.Grade.Note)
	}
	return f
}
