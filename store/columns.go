package store

import (
	"time"

	"github.com/mazeq/mazeq/internal/column"
	"github.com/mazeq/mazeq/solver"
)

// columns is the one list of a result's columns. It drives COPY, reading, the
// filling in of a stored row, and the JSON of "mazeq solve", in this order.
var columns = column.Table[Result]{Columns: []column.Column[Result]{
	{Name: "batch", Value: column.Text(func(r *Result) *string { return &r.Batch }), Only: column.Stored},
	{Name: "id", Value: column.Text(func(r *Result) *string { return &r.ID })},
	{Name: "meta", Value: column.JSON(func(r *Result) *string { return &r.Meta }), When: hasMeta},
	{Name: "status", Value: column.Text(func(r *Result) *Status { return &r.Status })},

	{Name: "steps", Value: column.Integer(func(r *Result) *int { return &r.Steps }), When: solved},
	{Name: "route", Value: column.Moves(func(r *Result) *string { return &r.Route }), When: solved},
	{Name: "key_order", Value: column.Text(func(r *Result) *string { return &r.KeyOrder }), When: solved},

	{Name: "reason_code", Value: column.Text(func(r *Result) *solver.Code { return &r.Code }), When: notSolved},
	{Name: "reason", Value: column.Text(func(r *Result) *string { return &r.Reason }), When: notSolved},
	{Name: "reachable_keys", Value: column.Text(func(r *Result) *string { return &r.ReachableKeys }), When: unsolvable, Fact: solver.FactReach},
	{Name: "blocked_doors", Value: column.Text(func(r *Result) *string { return &r.BlockedDoors }), When: unsolvable, Fact: solver.FactReach},
	{Name: "reachable_cells", Value: column.Integer(func(r *Result) *int { return &r.ReachableCells }), When: unsolvable, Fact: solver.FactReach},

	{Name: "needed_keys", Value: column.Text(func(r *Result) *string { return &r.NeededKeys }), When: analyzedRoute, Fact: solver.FactNeededKeys},
	{Name: "open_steps", Value: column.Integer(func(r *Result) *int { return &r.OpenSteps }), When: hasOpenRoute, Fact: solver.FactOpenSteps},

	{Name: "maze", Value: column.Text(func(r *Result) *string { return &r.Maze }), When: hasMaze, Only: column.Stored},
	{Name: "rules", Value: column.Text(func(r *Result) *string { return &r.Rules }), When: hasRules, Only: column.Stored},
	{Name: "height", Value: column.Integer(func(r *Result) *int { return &r.Height }), When: isRectangle},
	{Name: "width", Value: column.Integer(func(r *Result) *int { return &r.Width }), When: isRectangle},
	{Name: "maze_hash", Value: column.Hex(func(r *Result) *string { return &r.MazeHash }), When: hasHash},

	{Name: "winnable", Value: column.Derived(winnable), When: knowsWinnable, Only: column.Printed},
	{Name: "surely_winnable", Value: column.Boolean(func(r *Result) *bool { return &r.SurelyWinnable }), When: failedButWinnable, Only: column.Stored},
	{Name: "losable", Value: column.Boolean(func(r *Result) *bool { return &r.Losable }), When: analyzedRoute, Fact: solver.FactLosable},
	{Name: "trap_steps", Value: column.Integer(func(r *Result) *int { return &r.TrapSteps }), When: losable, Fact: solver.FactTrap},
	{Name: "trap_route", Value: column.Moves(func(r *Result) *string { return &r.TrapRoute }), When: losable, Fact: solver.FactTrap},

	{Name: "turns", Value: column.Integer(func(r *Result) *int { return &r.Turns }), When: analyzedRoute, Fact: solver.FactMeasures},
	{Name: "revisits", Value: column.Integer(func(r *Result) *int { return &r.Revisits }), When: analyzedRoute, Fact: solver.FactMeasures},
	{Name: "forks", Value: column.Integer(func(r *Result) *int { return &r.Forks }), When: analyzedRoute, Fact: solver.FactMeasures},
	{Name: "dead_ends", Value: column.Integer(func(r *Result) *int { return &r.DeadEnds }), When: analyzed, Fact: solver.FactMeasures},
	{Name: "sealed_cells", Value: column.Integer(func(r *Result) *int { return &r.SealedCells }), When: analyzed, Fact: solver.FactMeasures},

	{Name: "answer", Value: column.Optional(func(r *Result) (*string, *bool) { return &r.Answer, &r.HasAnswer }), When: hasAnswer},
	{Name: "answer_missing", Value: column.Boolean(func(r *Result) *bool { return &r.Missing }), When: missing, Only: column.Stored},
	{Name: "answer_meta", Value: column.Text(func(r *Result) *string { return &r.Meta }), When: gradedWithMeta, Only: column.Stored},
	{Name: "verdict", Value: column.Text(func(r *Result) *solver.Verdict { return &r.Grade.Verdict }), When: hasVerdict},
	{Name: "answer_steps", Value: column.Integer(func(r *Result) *int { return &r.Grade.Steps }), When: hasAnswerSteps},
	{Name: "answer_left", Value: column.Integer(func(r *Result) *int { return &r.Grade.Left }), When: hasAnswerLeft},
	{Name: "answer_note", Value: column.Text(func(r *Result) *string { return &r.Grade.Note }), When: hasAnswerNote},

	{Name: "digest", Value: column.UUID(func(r *Result) *[16]byte { return &r.Digest }), Only: column.Stored},
	{Name: "version", Value: column.DerivedUUID(version), When: hasOwnVersion, Only: column.Stored},
	{Name: "sample", Value: column.Integer(func(r *Result) *int { return &r.Sample }), When: laterSample, Only: column.Stored},
	{Name: "wants_analysis", Value: column.Boolean(func(r *Result) *bool { return &r.Analyze }), Only: column.Stored},
	{Name: "unknown_facts", Value: column.Integer(unknown), When: lacksFacts, Only: column.Stored},
	{Name: "worker", Value: column.Text(func(r *Result) *string { return &r.Worker }), Only: column.Stored},
	{Name: "solve_us", Value: column.Microseconds(func(r *Result) *time.Duration { return &r.SolveTime }), Only: column.Stored},
	{Name: "submitted_at", Value: column.Timestamp(func(r *Result) *time.Time { return &r.SubmittedAt }), Only: column.Stored},
	{Name: "finished_at", Value: column.Timestamp(func(r *Result) *time.Time { return &r.FinishedAt }), Only: column.Stored},
}, Unknown: unknown}

var printed = columns.In(column.Printed)

func unknown(r *Result) *solver.Facts { return &r.Unknown }
func lacksFacts(r *Result) bool       { return r.Unknown != 0 }

func hasMeta(r *Result) bool     { return r.Meta != "" }
func hasMaze(r *Result) bool     { return r.Maze != "" }
func hasRules(r *Result) bool    { return r.Rules != "" }
func hasHash(r *Result) bool     { return r.MazeHash != "" }
func isRectangle(r *Result) bool { return r.Height > 0 }

func solved(r *Result) bool            { return r.Status == Solved }
func notSolved(r *Result) bool         { return r.Status != Solved }
func unsolvable(r *Result) bool        { return r.Status == Unsolvable }
func failedButWinnable(r *Result) bool { return r.SurelyWinnable && r.Status == Failed }
func winnable(r *Result) bool          { return solved(r) || failedButWinnable(r) }
func knowsWinnable(r *Result) bool     { return winnable(r) || unsolvable(r) }

func analyzed(r *Result) bool      { return r.Analyze && r.Status.Answered() }
func analyzedRoute(r *Result) bool { return r.Analyze && solved(r) }
func hasOpenRoute(r *Result) bool  { return analyzed(r) && r.OpenSteps >= 0 }
func losable(r *Result) bool       { return analyzedRoute(r) && r.Losable }

func hasOwnVersion(r *Result) bool  { return graded(r) || laterSample(r) }
func laterSample(r *Result) bool    { return r.Sample > 1 }
func hasAnswer(r *Result) bool      { return r.HasAnswer }
func missing(r *Result) bool        { return r.Missing }
func graded(r *Result) bool         { return r.HasAnswer || r.Missing }
func gradedWithMeta(r *Result) bool { return graded(r) && hasMeta(r) }
func hasGrade(r *Result) bool       { return graded(r) && r.Grade != solver.Grade{} }
func hasVerdict(r *Result) bool     { return graded(r) && r.Grade.Verdict != "" }
func hasAnswerSteps(r *Result) bool { return hasGrade(r) && r.Grade.Steps >= 0 }
func hasAnswerLeft(r *Result) bool  { return hasGrade(r) && r.Grade.Left >= 0 }
func hasAnswerNote(r *Result) bool  { return graded(r) && r.Grade.Note != "" }
