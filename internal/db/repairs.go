package db

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// RepairCounts are the results whose repair has one aim.
type RepairCounts struct {
	Aim      solver.Aim
	ByEdits  [4]int64 // those that take none, one, two, and more
	Unproved int64    // of those, where fewer may do
	Hopeless int64    // that no edits mend
	Unknown  int64    // for which none was found within the limits
}

// The kind of a repair is its aim, its edits up to 3 or else nothing, and "p" if it is proved.
const repairColumn = `repair_aim || ' ' || CASE WHEN repair_edits IS NULL THEN '' ELSE least(repair_edits, 3)::text END ||
	CASE WHEN repair_proved THEN ' p' ELSE ' ' END`

func repairKindOf(r *job.Result) string {
	if r.Repair.Aim == "" || r.Status == job.Invalid {
		return ""
	}
	edits, proved := "", ""
	if r.Repair.Found {
		edits = strconv.Itoa(min(r.Repair.Count, 3))
	}
	if r.Repair.Proved {
		proved = "p"
	}
	return string(r.Repair.Aim) + " " + edits + " " + proved
}

func (s *Summary) addRepairs(kind string, n int64) {
	parts := strings.Split(kind, " ")
	if len(parts) != 3 {
		return
	}
	aim, proved := solver.Aim(parts[0]), parts[2] != ""
	i, known := slices.BinarySearchFunc(s.Repairs, aim, func(c RepairCounts, aim solver.Aim) int { return strings.Compare(string(aim), string(c.Aim)) })
	if !known { // "winnable" comes first
		s.Repairs = slices.Insert(s.Repairs, i, RepairCounts{Aim: aim})
	}
	c := &s.Repairs[i]
	switch edits, err := strconv.ParseUint(parts[1], 10, 2); {
	case err != nil && proved:
		c.Hopeless += n
	case err != nil:
		c.Unknown += n
	case !proved:
		c.Unproved += n
		fallthrough
	default:
		c.ByEdits[edits] += n
	}
}

// betterRepair returns the repair for the row of a job that has two results. One
// with another aim replaces the first, unless its message was only delivered late.
func betterRepair(first, later *job.Result) job.Repair {
	switch old, other := &first.Repair, &later.Repair; {
	case other.Aim == "":
	case old.Aim == "", old.Aim != other.Aim && later.SubmittedAt.After(first.SubmittedAt), old.Aim == other.Aim && other.Beats(old):
		return *other
	}
	return first.Repair
}
