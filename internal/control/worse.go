package control

import (
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
)

// Worse says how an id has got worse, or is not known not to have. It returns ""
// for one that is good, or has the fault that it had. analyzed says that the old
// batch was, so that a level which is new must be shown to be safe too.
func Worse(c db.Change, analyzed bool) string {
	was, is := c.Old, c.New
	if is == nil {
		return "it was removed"
	}
	if was == nil {
		was = new(db.Side)
	}
	const solved, failed = string(job.Solved), string(job.Failed)
	switch {
	case is.Status != solved && is.Status != was.Status:
		return "it is " + is.Status
	case is.Status == failed && c.Kind != "":
		return "it has changed, and is failed"
	case is.Status != solved:
		return ""
	case is.Losable.Bool && !was.Losable.Bool:
		return "it can be lost"
	case is.Losable.Valid:
		return ""
	case !is.Analyzed && (was.Analyzed || analyzed && c.Kind != ""):
		return "it is not known whether it can be lost; send it with --analyze, as the old batch was"
	case is.Analyzed && (was.Losable.Valid || c.Kind != ""):
		return "finding out whether it can be lost passed a limit"
	}
	return ""
}
