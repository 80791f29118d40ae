package store

import (
	"encoding/hex"

	"github.com/mazeq/mazeq/internal/column"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/tally"
	"github.com/mazeq/mazeq/solver"
)

// layout is all that the package db knows of a Result.
var layout = db.Layout[Result]{
	Table:    columns.In(column.Stored),
	Identify: identify,
	Scan:     scan,
	Head:     head,
	Merge:    merge,
}

func identify(r *Result) {
	if r.Status.Answered() || r.Digest == [16]byte{} {
		r.Digest = faultlessDigest(r)
	}
}

// faultlessDigest is that of a result's job, unless the job came with a fault that is not in its maze's rows.
func faultlessDigest(r *Result) [16]byte {
	j := job.Job{Rules: rulesOf(r), Meta: r.Meta, Missing: r.Missing, Sample: r.Sample}
	if r.HasAnswer {
		j.Answer = &r.Answer
	}
	return j.DigestWith(r.MazeHash)
}

func rulesOf(r *Result) (rules *job.Rules) {
	if r.Rules != "" {
		rules, _ = job.ParseRules(r.Rules) // they were checked
	}
	return rules
}

// version is the digest of a result's level, whatever its answer and its sample.
// A job that is at fault in another field, such as its meta, is still an answer to
// that level. One whose level could not be read is not, even if its rows could.
func version(r *Result) [16]byte {
	if !hasOwnVersion(r) {
		return r.Digest
	}
	level := job.Job{Rules: rulesOf(r)}
	if r.Status == Invalid && r.Code != job.BadJob && r.Digest != faultlessDigest(r) {
		level.Fault = &job.Fault{Evidence: string(r.Code)}
	}
	return level.DigestWith(r.MazeHash)
}

func scan(table column.Table[Result], values [][]byte) Result {
	noGrade := solver.Grade{Steps: -1, Left: -1}
	r := Result{Result: solver.Result{OpenSteps: -1}, Grade: noGrade} // what NULL stands for
	table.Scan(&r, values)
	r.Solved = r.Status == Solved
	if !r.Analyze {
		r.OpenSteps = 0
	}
	if r.Grade == noGrade {
		r.Grade = solver.Grade{}
	}
	return r
}

func head(r *Result) db.Head {
	return db.Head{
		Key:    db.Key{Batch: r.Batch, ID: r.ID, Digest: r.Digest},
		Counts: tally.Of(string(r.Status), r.Analyze, &r.Result, graded(r), r.Grade.Verdict),
		Brief:  brief(r),
		SentAt: r.SubmittedAt,
		Bytes:  len(r.Maze) + len(r.Route) + len(r.Meta) + len(r.Answer),
		Meta:   r.Meta, MetaIsFree: !graded(r),
	}
}

func brief(r *Result) db.Brief {
	level := version(r)
	b := db.Brief{Version: [8]byte(level[:]), Steps: -1, TrapSteps: -1, Status: string(r.Status)}
	_, _ = hex.Decode(b.Maze[:], []byte(r.MazeHash[:min(len(r.MazeHash), 2*len(b.Maze))])) // it was checked
	if solved(r) {
		b.Steps = int32(r.Steps)
	} else {
		b.Code = string(r.Code)
	}
	if losable(r) && !r.Unknown.Has(solver.FactTrap) {
		b.TrapSteps = int32(r.TrapSteps)
	}
	if hasVerdict(r) {
		b.Verdict = string(r.Grade.Verdict)
	}
	return b
}
