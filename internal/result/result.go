// Package result makes the result of a job, and the job of a result.
package result

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/tally"
	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
)

// Count returns the counts of one result.
func Count(r *store.Result) tally.Counts {
	return tally.Of(string(r.Status), r.Analyze, &r.Result, r.HasAnswer || r.Missing, r.Grade.Verdict)
}

// Failed returns the result of a job that mazeq gave up on.
func Failed(j *job.Job, code solver.Code, reason string) store.Result {
	return Of(j, store.Failed, solver.Result{Code: code, Reason: reason})
}

// Lost returns the result of a job of which only the identity is left.
func Lost(batch, id string, digest job.Digest, reason string) store.Result {
	j := job.Job{Batch: batch, ID: id}
	j.EnforceLimits()
	r := Failed(&j, job.Crashed, reason)
	r.Digest = digest
	return r
}

// Redo returns the job of a stored result, if that holds all of it.
func Redo(r *store.Result) (j job.Job, ok bool) {
	j = job.Job{Batch: r.Batch, ID: r.ID, Maze: r.Maze, Analyze: r.Analyze, Missing: r.Missing, Sample: max(r.Sample, 1)}
	j.SentAt = max(r.SubmittedAt.UnixMicro(), 1)
	j.Meta = job.CompactMeta(r.Meta) // jsonb adds spaces, which could pass the limit
	if r.HasAnswer {
		j.Answer = new(r.Answer)
	}
	j.EnforceLimits()
	var err error
	j.Rules, err = job.ParseRules(r.Rules)
	return j, err == nil && j.Fault == nil && j.Maze != ""
}

// Unstorable returns what to save in place of a result that Save had refused:
// the same job as invalid, with nothing in it but ASCII.
func Unstorable(refused *store.Result, cause error) store.Result {
	ascii := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r < ' ' || r > '~' {
				return '?'
			}
			return r
		}, text)
	}
	j := job.Job{Batch: ascii(refused.Batch), ID: ascii(refused.ID)}
	r := Of(&j, store.Invalid, solver.Result{Code: job.BadJob, Reason: ascii("Postgres refused the job: " + cause.Error())})
	r.Worker, r.SubmittedAt, r.Digest = refused.Worker, refused.SubmittedAt, refused.Digest
	return r
}

// Of returns the result of a job that ended with a status.
func Of(j *job.Job, status store.Status, found solver.Result) store.Result {
	r := store.Result{Status: status, Result: found, FinishedAt: time.Now()}
	Complete(&r, j)
	return r
}

// Complete adds what a job says of itself to a result that has its outcome.
func Complete(r *store.Result, j *job.Job) {
	r.Batch, r.ID, r.Meta, r.Analyze, r.Maze = j.Batch, j.ID, j.Meta, j.Analyze, j.Maze
	if j.Rules != nil {
		r.Rules = j.Rules.JSON
	}
	if j.Answer != nil {
		r.HasAnswer, r.Answer = true, *j.Answer
	}
	r.Missing = j.Missing
	if j.Missing && r.Status != store.Invalid {
		r.Grade = solver.Grade{Verdict: solver.Missing, Steps: -1, Left: -1, Note: "no answer was given"}
	}
	if j.Sample > 1 {
		r.Sample = j.Sample
	}
	if !r.Status.Answered() {
		r.Maze, r.Reason, r.Digest = job.Storable(r.Maze), job.Storable(r.Reason), j.Digest()
	}
	if r.Maze == "" {
		return
	}
	r.MazeHash = job.Hash(r.Maze)
	if r.Status != store.Invalid || slices.Contains(faultsOfRectangles, r.Code) {
		firstRow, _, _ := strings.Cut(r.Maze, "\n")
		r.Height, r.Width = strings.Count(r.Maze, "\n")+1, utf8.RuneCountInString(firstRow)
	}
}

// faultsOfRectangles are found only once a maze's shape has passed.
var faultsOfRectangles = []solver.Code{solver.BadSymbol, solver.NoStart, solver.ManyStarts, solver.BadPortal}
