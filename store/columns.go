package store

import (
	"time"

	"github.com/mazeq/mazeq/internal/column"
	"github.com/mazeq/mazeq/solver"
)

// columns is the one list of a result's columns. It drives COPY, reading and
// the JSON of "mazeq solve", whose fields come in this order.
var columns = column.Table[Result]{
	{Name: "batch", Value: column.Text(func(r *Result) *string { return &r.Batch }), Only: column.Stored},
	{Name: "id", Value: column.Text(func(r *Result) *string { return &r.ID })},
	{Name: "meta", Value: column.JSON(func(r *Result) *string { return &r.Meta }), When: func(r *Result) bool { return r.Meta != "" }},
	{Name: "status", Value: column.Text(func(r *Result) *Status { return &r.Status })},

	{Name: "steps", Value: column.Integer(func(r *Result) *int { return &r.Steps }), When: solved},
	{Name: "route", Value: column.Text(func(r *Result) *string { return &r.Route }), When: solved},
	{Name: "key_order", Value: column.Text(func(r *Result) *string { return &r.KeyOrder }), When: solved},

	{Name: "reason_code", Value: column.Text(func(r *Result) *solver.Code { return &r.Code }), When: notSolved},
	{Name: "reason", Value: column.Text(func(r *Result) *string { return &r.Reason }), When: notSolved},
	{Name: "reachable_keys", Value: column.Text(func(r *Result) *string { return &r.ReachableKeys }), When: hasReach},
	{Name: "blocked_doors", Value: column.Text(func(r *Result) *string { return &r.BlockedDoors }), When: hasReach},
	{Name: "reachable_cells", Value: column.Integer(func(r *Result) *int { return &r.ReachableCells }), When: hasReach},

	{Name: "wants_analysis", Value: column.Boolean(func(r *Result) *bool { return &r.Analyze }), Only: column.Stored},
	{Name: "needed_keys", Value: column.Text(func(r *Result) *string { return &r.NeededKeys }), When: hasNeededKeys},
	{Name: "open_steps", Value: column.Integer(func(r *Result) *int { return &r.OpenSteps }), When: hasOpenSteps},

	{Name: "maze", Value: column.Text(func(r *Result) *string { return &r.Maze }), When: hasMaze, Only: column.Stored},
	{Name: "rules", Value: column.Text(func(r *Result) *string { return &r.Rules }), When: hasRules, Only: column.Stored},
	{Name: "height", Value: column.Integer(func(r *Result) *int { return &r.Height }), When: isRectangle},
	{Name: "width", Value: column.Integer(func(r *Result) *int { return &r.Width }), When: isRectangle},
	{Name: "maze_hash", Value: column.Hex(func(r *Result) *string { return &r.MazeHash }), When: hasHash},

	{Name: "digest", Value: column.UUID(func(r *Result) *[16]byte { return &r.Digest }), Only: column.Stored},
	{Name: "worker", Value: column.Text(func(r *Result) *string { return &r.Worker }), Only: column.Stored},
	{Name: "solve_us", Value: column.Microseconds(func(r *Result) *time.Duration { return &r.SolveTime }), Only: column.Stored},
	{Name: "submitted_at", Value: column.Timestamp(func(r *Result) *time.Time { return &r.SubmittedAt }), Only: column.Stored},
	{Name: "finished_at", Value: column.Timestamp(func(r *Result) *time.Time { return &r.FinishedAt }), Only: column.Stored},
}

var printed = columns.In(column.Printed)

func solved(r *Result) bool        { return r.Status == Solved }
func notSolved(r *Result) bool     { return r.Status != Solved }
func hasReach(r *Result) bool      { return r.Status == Unsolvable }
func hasNeededKeys(r *Result) bool { return r.Analyze && solved(r) }
func hasOpenSteps(r *Result) bool  { return r.Analyze && r.Status.Answered() && r.OpenSteps >= 0 }
func hasMaze(r *Result) bool       { return r.Maze != "" }
func hasRules(r *Result) bool      { return r.Rules != "" }
func hasHash(r *Result) bool       { return r.MazeHash != "" }
func isRectangle(r *Result) bool   { return r.Height > 0 }
