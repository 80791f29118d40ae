package column

import (
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// basic and further are the one list of a result's columns. It drives COPY, reading,
// the filling in of a stored row, and the JSON of "mazeq solve", in this order.
var basic = []column{
	{name: "batch", codec: asText(func(r *job.Result) *string { return &r.Batch }), only: stored},
	{name: "id", codec: asText(func(r *job.Result) *string { return &r.ID })},
	{name: "meta", codec: asJSON(func(r *job.Result) *string { return &r.Meta }), when: hasMeta},
	{name: "status", codec: asText(func(r *job.Result) *job.Status { return &r.Status })},

	{name: "steps", codec: asInteger(func(r *job.Result) *int { return &r.Steps }), when: solved},
	{name: "cost", codec: asNumber(cost), when: solved, only: printed},
	{name: "cost", codec: asNumber(cost), when: costsOtherThanSteps, only: stored},
	{name: "shortest", codec: derived(shortest), when: solved, only: printed},
	{name: "maybe_longer", codec: asBoolean(func(r *job.Result) *bool { return &r.MaybeLonger }), when: maybeLonger, only: stored},
	{name: "route", codec: asMoves(func(r *job.Result) *string { return &r.Route }), when: solved},
	{name: "key_order", codec: asText(func(r *job.Result) *string { return &r.KeyOrder }), when: solved},

	{name: "reason_code", codec: asText(func(r *job.Result) *solver.Code { return &r.Code }), when: notSolved},
	{name: "reason", codec: asText(func(r *job.Result) *string { return &r.Reason }), when: notSolved},
	{name: "reachable_keys", codec: asText(func(r *job.Result) *string { return &r.ReachableKeys }), when: unsolvable, fact: solver.FactReach},
	{name: "blocked_doors", codec: asText(func(r *job.Result) *string { return &r.BlockedDoors }), when: unsolvable, fact: solver.FactReach},
	{name: "reachable_cells", codec: asInteger(func(r *job.Result) *int { return &r.ReachableCells }), when: unsolvable, fact: solver.FactReach},

	{name: "needed_keys", codec: asText(func(r *job.Result) *string { return &r.NeededKeys }), when: analyzedRoute, fact: solver.FactNeededKeys},
	{name: "open_steps", codec: asInteger(func(r *job.Result) *int { return &r.OpenSteps }), when: hasOpenRoute, fact: solver.FactOpenSteps},

	{name: "maze", codec: asText(func(r *job.Result) *string { return &r.Maze }), when: hasMaze, only: stored},
	{name: "rules", codec: asText(func(r *job.Result) *string { return &r.Rules }), when: hasRules, only: stored},
	{name: "height", codec: asInteger(func(r *job.Result) *int { return &r.Height }), when: isRectangle},
	{name: "width", codec: asInteger(func(r *job.Result) *int { return &r.Width }), when: isRectangle},
	{name: "maze_hash", codec: asHex(func(r *job.Result) *string { return &r.MazeHash }), when: hasHash},

	{name: "winnable", codec: derived(winnable), when: knowsWinnable, only: printed},
	{name: "surely_winnable", codec: asBoolean(func(r *job.Result) *bool { return &r.SurelyWinnable }), when: failedButWinnable, only: stored},
}

// Of these, a job prints none unless it has an analysis, an answer or a repair.
var further = []column{
	{name: "losable", codec: asBoolean(func(r *job.Result) *bool { return &r.Losable }), when: analyzedRoute, fact: solver.FactLosable},
	{name: "trap_steps", codec: asInteger(func(r *job.Result) *int { return &r.TrapSteps }), when: losable, fact: solver.FactTrap},
	{name: "trap_route", codec: asText(func(r *job.Result) *string { return &r.TrapRoute }), when: losable, fact: solver.FactTrap},
	{name: "trap_reason", codec: asText(func(r *job.Result) *string { return &r.TrapReason }), when: hasTrapReason, fact: solver.FactTrap},
	{name: "stranded", codec: asText(func(r *job.Result) *string { return &r.Stranded }), when: analyzed, fact: solver.FactStranded},

	{name: "turns", codec: asInteger(func(r *job.Result) *int { return &r.Turns }), when: analyzedRoute, fact: solver.FactMeasures},
	{name: "revisits", codec: asInteger(func(r *job.Result) *int { return &r.Revisits }), when: analyzedRoute, fact: solver.FactMeasures},
	{name: "forks", codec: asInteger(func(r *job.Result) *int { return &r.Forks }), when: analyzedRoute, fact: solver.FactMeasures},
	{name: "dead_ends", codec: asInteger(func(r *job.Result) *int { return &r.DeadEnds }), when: analyzed, fact: solver.FactMeasures},
	{name: "sealed_cells", codec: asInteger(func(r *job.Result) *int { return &r.SealedCells }), when: analyzed, fact: solver.FactMeasures},

	{name: "answer", codec: asOptionalText(func(r *job.Result) (*string, *bool) { return &r.Answer, &r.HasAnswer }), when: hasAnswer},
	{name: "answer_missing", codec: asBoolean(func(r *job.Result) *bool { return &r.Missing }), when: missing, only: stored},
	{name: "answer_meta", codec: asText(func(r *job.Result) *string { return &r.Meta }), when: gradedWithMeta, only: stored},
	{name: "grading", codec: asText(func(r *job.Result) *string { return &r.Grading }), when: hasGrading, only: stored},
	{name: "verdict", codec: asText(func(r *job.Result) *solver.Verdict { return &r.Grade.Verdict }), when: hasVerdict},
	{name: "correct", codec: derived(correct), when: hasVerdict, only: printed},
	{name: "accepted", codec: asBoolean(func(r *job.Result) *bool { return &r.Grade.Accepted }), when: accepted, only: stored},
	{name: "answer_steps", codec: asInteger(func(r *job.Result) *int { return &r.Grade.Steps }), when: hasAnswerSteps},
	{name: "answer_left", codec: asInteger(func(r *job.Result) *int { return &r.Grade.Left }), when: hasAnswerLeft},
	{name: "answer_note", codec: asText(func(r *job.Result) *string { return &r.Grade.Note }), when: hasAnswerNote},

	{name: "repair_aim", codec: asText(func(r *job.Result) *solver.Aim { return &r.Repair.Aim }), when: wantsRepair},
	{name: "repair_edits", codec: asOptionalInteger(func(r *job.Result) (*int, *bool) { return &r.Repair.Count, &r.Repair.Found }), when: hasRepair},
	{name: "repair", codec: asJSON(edits), when: hasEdits, only: printed},
	{name: "repair", codec: asText(edits), when: hasEdits, only: stored},
	{name: "repaired_maze", codec: asText(func(r *job.Result) *string { return &r.Repair.Maze }), when: hasEdits},
	{name: "repair_proved", codec: asBoolean(func(r *job.Result) *bool { return &r.Repair.Proved }), when: wantsRepair},

	{name: "digest", codec: asUUID(func(r *job.Result) *[16]byte { return &r.Digest }), only: stored},
	{name: "version", codec: derivedUUID((*job.Result).Version), when: hasOwnVersion, only: stored},
	{name: "sample", codec: asInteger(func(r *job.Result) *int { return &r.Sample }), when: laterSample, only: stored},
	{name: "wants_analysis", codec: asBoolean(func(r *job.Result) *bool { return &r.Analyze }), only: stored},
	{name: "any_route", codec: asBoolean(func(r *job.Result) *bool { return &r.AnyRoute }), when: anyRoute, only: stored},
	{name: "unknown_facts", codec: asInteger(unknown), when: lacksFacts, only: stored},
	{name: "worker", codec: asText(func(r *job.Result) *string { return &r.Worker }), only: stored},
	{name: "solve_us", codec: asMicroseconds(func(r *job.Result) *time.Duration { return &r.SolveTime }), only: stored},
	{name: "submitted_at", codec: asTimestamp(func(r *job.Result) *time.Time { return &r.SubmittedAt }), only: stored},
	{name: "finished_at", codec: asTimestamp(func(r *job.Result) *time.Time { return &r.FinishedAt }), only: stored},
}

// The columns of the table, and those of "mazeq solve --json".
var (
	Stored  = tableOf(stored)
	Printed = tableOf(printed)

	// Fresh is Printed for results that come straight from the solver, and so have no route to escape.
	Fresh = Printed.trusting()
)

func cost(r *job.Result) *float64            { return &r.Cost }
func costsOtherThanSteps(r *job.Result) bool { return solved(r) && r.Cost != float64(r.Steps) }

func anyRoute(r *job.Result) bool    { return r.AnyRoute }
func shortest(r *job.Result) bool    { return !r.MaybeLonger }
func maybeLonger(r *job.Result) bool { return solved(r) && r.MaybeLonger }

func unknown(r *job.Result) *solver.Facts { return &r.Unknown }
func lacksFacts(r *job.Result) bool       { return r.Unknown != 0 }

func hasMeta(r *job.Result) bool     { return r.Meta != "" }
func hasMaze(r *job.Result) bool     { return r.Maze != "" }
func hasRules(r *job.Result) bool    { return r.Rules != "" }
func hasHash(r *job.Result) bool     { return r.MazeHash != "" }
func isRectangle(r *job.Result) bool { return r.Height > 0 }

func solved(r *job.Result) bool            { return r.Status == job.Solved }
func notSolved(r *job.Result) bool         { return r.Status != job.Solved }
func unsolvable(r *job.Result) bool        { return r.Status == job.Unsolvable }
func failedButWinnable(r *job.Result) bool { return r.SurelyWinnable && r.Status == job.Failed }
func winnable(r *job.Result) bool          { return solved(r) || failedButWinnable(r) }
func knowsWinnable(r *job.Result) bool     { return winnable(r) || unsolvable(r) }

func analyzed(r *job.Result) bool      { return r.Analyze && r.Status.Answered() }
func analyzedRoute(r *job.Result) bool { return r.Analyze && solved(r) }
func hasOpenRoute(r *job.Result) bool  { return analyzed(r) && r.OpenSteps >= 0 }
func losable(r *job.Result) bool       { return analyzedRoute(r) && r.Losable }
func hasTrapReason(r *job.Result) bool { return losable(r) && r.TrapReason != "" } // an older row has the trap alone

func edits(r *job.Result) *string    { return &r.Repair.Edits }
func wantsRepair(r *job.Result) bool { return r.Repair.Aim != "" && r.Status != job.Invalid }
func hasRepair(r *job.Result) bool   { return r.Repair.Found && wantsRepair(r) }
func hasEdits(r *job.Result) bool    { return hasRepair(r) && r.Repair.Count > 0 }

func hasOwnVersion(r *job.Result) bool  { return r.Graded() || laterSample(r) }
func laterSample(r *job.Result) bool    { return r.Sample > 1 }
func hasAnswer(r *job.Result) bool      { return r.HasAnswer }
func missing(r *job.Result) bool        { return r.Missing }
func gradedWithMeta(r *job.Result) bool { return r.Graded() && hasMeta(r) }
func hasGrading(r *job.Result) bool     { return r.Grading != "" }
func correct(r *job.Result) bool        { return r.Grade.Correct() }
func accepted(r *job.Result) bool       { return r.Grade.Accepted }
func hasGrade(r *job.Result) bool       { return r.Graded() && r.Grade != solver.Grade{} }
func hasVerdict(r *job.Result) bool     { return r.Graded() && r.Grade.Verdict != "" }
func hasAnswerSteps(r *job.Result) bool { return hasGrade(r) && r.Grade.Steps >= 0 }
func hasAnswerLeft(r *job.Result) bool  { return hasGrade(r) && r.Grade.Left >= 0 }
func hasAnswerNote(r *job.Result) bool  { return r.Graded() && r.Grade.Note != "" }
