package job

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mazeq/mazeq/solver"
)

// A Result is what became of a job. store.Result has the same fields, and describes them.
type Result struct {
	Batch, ID string
	Meta      string
	Sample    int
	Status    Status

	solver.Result
	Analyze, AnyRoute bool
	Repair            Repair

	HasAnswer bool
	Answer    string
	Missing   bool
	Grading   string
	Grade     solver.Grade

	Maze          string
	Rules         string
	Height, Width int
	MazeHash      string

	Worker                  string
	SolveTime               time.Duration
	SubmittedAt, FinishedAt time.Time

	Digest [16]byte
}

// A Status says how a job ended.
type Status string

// The statuses.
const (
	Solved     Status = "solved"
	Unsolvable Status = "unsolvable"
	Invalid    Status = "invalid" // the input is at fault
	Failed     Status = "failed"  // mazeq gave up
)

// Answered reports whether the maze was found solvable or unsolvable.
func (s Status) Answered() bool { return s == Solved || s == Unsolvable }

// Graded reports whether the job had an answer, or lacked one that was expected.
func (r *Result) Graded() bool { return r.HasAnswer || r.Missing }

// Failure returns the result of a job that mazeq gave up on.
func (j *Job) Failure(code solver.Code, reason string) Result {
	return j.Ended(Failed, solver.Result{Code: code, Reason: reason})
}

// Lost returns the result of a job of which only the identity is left.
func Lost(batch, id string, digest Digest, reason string) Result {
	j := Job{Batch: batch, ID: id}
	j.EnforceLimits()
	r := j.Failure(Crashed, reason)
	r.Digest = digest
	return r
}

// Redo returns the job of a stored result, if that holds all of it.
func (r *Result) Redo() (j Job, ok bool) {
	j = Job{Batch: r.Batch, ID: r.ID, Maze: r.Maze, Analyze: r.Analyze, AnyRoute: r.AnyRoute, Repair: r.Repair.Aim, Missing: r.Missing, Sample: max(r.Sample, 1)}
	j.SentAt = max(r.SubmittedAt.UnixMicro(), 1)
	j.Meta = CompactMeta(r.Meta) // jsonb adds spaces, which could pass the limit
	if r.HasAnswer {
		j.Answer = new(r.Answer)
	}
	var rulesErr, gradingErr error
	j.Rules, rulesErr = ParseRules(r.Rules)
	j.Grading, gradingErr = ParseGrading(r.Grading)
	j.EnforceLimits()
	return j, rulesErr == nil && gradingErr == nil && j.Fault == nil && j.Maze != ""
}

// Unstorable returns what to save in place of a result that Save had refused:
// the same job as invalid, with nothing in it but ASCII.
func (r *Result) Unstorable(cause error) Result {
	ascii := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r == 0 || r > '~' {
				return '?'
			}
			return r
		}, text)
	}
	j := Job{Batch: ascii(r.Batch), ID: ascii(r.ID)}
	standIn := j.Ended(Invalid, solver.Result{Code: BadJob, Reason: ascii("Postgres refused the job: " + cause.Error())})
	standIn.Worker, standIn.SubmittedAt, standIn.Digest = r.Worker, r.SubmittedAt, r.Digest
	return standIn
}

// Ended returns the result of a job that ended with a status.
func (j *Job) Ended(status Status, found solver.Result) Result {
	r := Result{Status: status, Result: found, FinishedAt: time.Now()}
	r.Complete(j)
	return r
}

// Label adds what a job says of itself to a result that has its outcome.
func (r *Result) Label(j *Job) {
	r.Batch, r.ID, r.Meta, r.Analyze, r.AnyRoute, r.Maze = j.Batch, j.ID, j.Meta, j.Analyze, j.AnyRoute, j.Maze
	if r.Status != Invalid {
		r.Repair.Aim = j.Repair
	}
	if j.Rules != nil {
		r.Rules = j.Rules.JSON
	}
	if j.Answer != nil {
		r.HasAnswer, r.Answer = true, *j.Answer
	}
	r.Missing, r.Grading = j.Missing, j.Grading.String()
	if j.Missing && r.Status != Invalid {
		r.Grade = solver.Grade{Verdict: solver.Missing, Steps: -1, Left: -1, Note: "no answer was given"}
	}
	if j.Sample > 1 {
		r.Sample = j.Sample
	}
}

// Complete is Label, and adds the maze's size and hash. It keeps a hash that the result has.
func (r *Result) Complete(j *Job) {
	r.Label(j)
	if !r.Status.Answered() {
		r.Maze, r.Reason = Storable(r.Maze), Storable(r.Reason)
	}
	if r.Maze != "" && (r.MazeHash == "" || r.Maze != j.Maze) {
		r.MazeHash = Hash(r.Maze)
	}
	if !r.Status.Answered() {
		r.Digest = j.DigestWith(r.MazeHash)
	}
	if r.Maze != "" && r.Status != Invalid || slices.Contains(faultsOfRectangles, r.Code) {
		firstRow, _, _ := strings.Cut(r.Maze, "\n")
		r.Height, r.Width = strings.Count(r.Maze, "\n")+1, utf8.RuneCountInString(firstRow)
		if j.Rules != nil && j.Rules.Walls != "" { // they count cells
			r.Height, r.Width = r.Height/2, r.Width/2
		}
	}
}

// faultsOfRectangles are found only once a maze's shape has passed.
var faultsOfRectangles = []solver.Code{solver.BadSymbol, solver.NoStart, solver.ManyStarts, solver.BadPortal}
