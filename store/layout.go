package store

import (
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
	if !r.Status.Answered() && r.Digest != [16]byte{} {
		return
	}
	j := job.Job{Meta: r.Meta, Missing: r.Missing, Sample: r.Sample}
	if r.Rules != "" {
		j.Rules, _ = job.ParseRules(r.Rules) // they were checked
	}
	if r.HasAnswer {
		j.Answer = &r.Answer
	}
	r.Digest = j.DigestWith(r.MazeHash)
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
		SentAt: r.SubmittedAt,
		Bytes:  len(r.Maze) + len(r.Route) + len(r.Meta) + len(r.Answer),
	}
}
