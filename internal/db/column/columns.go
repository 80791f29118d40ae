package column

import (
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// columns is the one list of a result's columns. It drives COPY, reading, the
// filling in of a stored row, and the JSON of "mazeq solve", in this order.
var columns = Table{Columns: []Column{
	{Name: "batch", Value: Text(func(r *job.Result) *string { return &r.Batch }), Only: stored},
	{Name: "id", Value: Text(func(r *job.Result) *string { return &r.ID })},
	{Name: "meta", Value: JSON(func(r *job.Result) *string { return &r.Meta }), When: hasMeta},
	{Name: "status", Value: Text(func(r *job.Result) *job.Status { return &r.Status })},

	{Name: "steps", Value: Integer(func(r *job.Result) *int { return &r.Steps }), When: solved},
	{Name: "cost", Value: Number(cost), When: solved, Only: printed},
	{Name: "cost", Value: Number(cost), When: costsOtherThanSteps, Only: stored},
	{Name: "shortest", Value: Derived(shortest), When: solved, Only: printed},
	{Name: "maybe_longer", Value: Boolean(func(r *job.Result) *bool { return &r.MaybeLonger }), When: maybeLonger, Only: stored},
	{Name: "route", Value: Text(func(r *job.Result) *string { return &r.Route }), When: solved},
	{Name: "key_order", Value: Text(func(r *job.Result) *string { return &r.KeyOrder }), When: solved},

	{Name: "reason_code", Value: Text(func(r *job.Result) *solver.Code { return &r.Code }), When: notSolved},
	{Name: "reason", Value: Text(func(r *job.Result) *string { return &r.Reason }), When: notSolved},
	{Name: "reachable_keys", Value: Text(func(r *job.Result) *string { return &r.ReachableKeys }), When: unsolvable, Fact: solver.FactReach},
	{Name: "blocked_doors", Value: Text(func(r *job.Result) *string { return &r.BlockedDoors }), When: unsolvable, Fact: solver.FactReach},
	{Name: "reachable_cells", Value: Integer(func(r *job.Result) *int { return &r.ReachableCells }), When: unsolvable, Fact: solver.FactReach},

	{Name: "needed_keys", Value: Text(func(r *job.Result) *string { return &r.NeededKeys }), When: analyzedRoute, Fact: solver.FactNeededKeys},
	{Name: "open_steps", Value: Integer(func(r *job.Result) *int { return &r.OpenSteps }), When: hasOpenRoute, Fact: solver.FactOpenSteps},

	{Name: "maze", Value: Text(func(r *job.Result) *string { return &r.Maze }), When: hasMaze, Only: stored},
	{Name: "rules", Value: Text(func(r *job.Result) *string { return &r.Rules }), When: hasRules, Only: stored},
	{Name: "height", Value: Integer(func(r *job.Result) *int { return &r.Height }), When: isRectangle},
	{Name: "width", Value: Integer(func(r *job.Result) *int { return &r.Width }), When: isRectangle},
	{Name: "maze_hash", Value: Hex(func(r *job.Result) *string { return &r.MazeHash }), When: hasHash},

	{Name: "winnable", Value: Derived(winnable), When: knowsWinnable, Only: printed},
	{Name: "surely_winnable", Value: Boolean(func(r *job.Result) *bool { return &r.SurelyWinnable }), When: failedButWinnable, Only: stored},
	{Name: "losable", Value: Boolean(func(r *job.Result) *bool { return &r.Losable }), When: analyzedRoute, Fact: solver.FactLosable},
	{Name: "trap_steps", Value: Integer(func(r *job.Result) *int { return &r.TrapSteps }), When: losable, Fact: solver.FactTrap},
	{Name: "trap_route", Value: Text(func(r *job.Result) *string { return &r.TrapRoute }), When: losable, Fact: solver.FactTrap},
	{Name: "trap_reason", Value: Text(func(r *job.Result) *string { return &r.TrapReason }), When: hasTrapReason, Fact: solver.FactTrap},
	{Name: "stranded", Value: Text(func(r *job.Result) *string { return &r.Stranded }), When: analyzed, Fact: solver.FactStranded},

	{Name: "turns", Value: Integer(func(r *job.Result) *int { return &r.Turns }), When: analyzedRoute, Fact: solver.FactMeasures},
	{Name: "revisits", Value: Integer(func(r *job.Result) *int { return &r.Revisits }), When: analyzedRoute, Fact: solver.FactMeasures},
	{Name: "forks", Value: Integer(func(r *job.Result) *int { return &r.Forks }), When: analyzedRoute, Fact: solver.FactMeasures},
	{Name: "dead_ends", Value: Integer(func(r *job.Result) *int { return &r.DeadEnds }), When: analyzed, Fact: solver.FactMeasures},
	{Name: "sealed_cells", Value: Integer(func(r *job.Result) *int { return &r.SealedCells }), When: analyzed, Fact: solver.FactMeasures},

	{Name: "answer", Value: Optional(func(r *job.Result) (*string, *bool) { return &r.Answer, &r.HasAnswer }), When: hasAnswer},
	{Name: "answer_missing", Value: Boolean(func(r *job.Result) *bool { return &r.Missing }), When: missing, Only: stored},
	{Name: "answer_meta", Value: Text(func(r *job.Result) *string { return &r.Meta }), When: gradedWithMeta, Only: stored},
	{Name: "grading", Value: Text(func(r *job.Result) *string { return &r.Grading }), When: hasGrading, Only: stored},
	{Name: "verdict", Value: Text(func(r *job.Result) *solver.Verdict { return &r.Grade.Verdict }), When: hasVerdict},
	{Name: "correct", Value: Derived(correct), When: hasVerdict, Only: printed},
	{Name: "accepted", Value: Boolean(func(r *job.Result) *bool { return &r.Grade.Accepted }), When: accepted, Only: stored},
	{Name: "answer_steps", Value: Integer(func(r *job.Result) *int { return &r.Grade.Steps }), When: hasAnswerSteps},
	{Name: "answer_left", Value: Integer(func(r *job.Result) *int { return &r.Grade.Left }), When: hasAnswerLeft},
	{Name: "answer_note", Value: Text(func(r *job.Result) *string { return &r.Grade.Note }), When: hasAnswerNote},

	{Name: "repair_aim", Value: Text(func(r *job.Result) *solver.Aim { return &r.Repair.Aim }), When: wantsRepair},
	{Name: "repair_edits", Value: Count(func(r *job.Result) (*int, *bool) { return &r.Repair.Count, &r.Repair.Found }), When: hasRepair},
	{Name: "repair", Value: JSON(edits), When: hasEdits, Only: printed},
	{Name: "repair", Value: Text(edits), When: hasEdits, Only: stored},
	{Name: "repaired_maze", Value: Text(func(r *job.Result) *string { return &r.Repair.Maze }), When: hasEdits},
	{Name: "repair_proved", Value: Boolean(func(r *job.Result) *bool { return &r.Repair.Proved }), When: wantsRepair},

	{Name: "digest", Value: UUID(func(r *job.Result) *[16]byte { return &r.Digest }), Only: stored},
	{Name: "version", Value: DerivedUUID((*job.Result).Version), When: hasOwnVersion, Only: stored},
	{Name: "sample", Value: Integer(func(r *job.Result) *int { return &r.Sample }), When: laterSample, Only: stored},
	{Name: "wants_analysis", Value: Boolean(func(r *job.Result) *bool { return &r.Analyze }), Only: stored},
	{Name: "any_route", Value: Boolean(func(r *job.Result) *bool { return &r.AnyRoute }), When: anyRoute, Only: stored},
	{Name: "unknown_facts", Value: Integer(unknown), When: lacksFacts, Only: stored},
	{Name: "worker", Value: Text(func(r *job.Result) *string { return &r.Worker }), Only: stored},
	{Name: "solve_us", Value: Microseconds(func(r *job.Result) *time.Duration { return &r.SolveTime }), Only: stored},
	{Name: "submitted_at", Value: Timestamp(func(r *job.Result) *time.Time { return &r.SubmittedAt }), Only: stored},
	{Name: "finished_at", Value: Timestamp(func(r *job.Result) *time.Time { return &r.FinishedAt }), Only: stored},
}}

// The columns of the table, and those of "mazeq solve --json".
var (
	Stored  = columns.in(stored)
	Printed = columns.in(printed)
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
