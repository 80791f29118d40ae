package store

import (
	"github.com/mazeq/mazeq/internal/column"
	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/tally"
)

// layout is all that the package db knows of a Result.
var layout = db.Layout[Result]{
	Columns: columns.In(column.Stored),
	Prepare: prepare,
	Scan:    scan,
	Head:    head,
	Merge:   merge,
}

func prepare(r *Result) error {
	if !r.Status.Answered() && r.Digest != [16]byte{} {
		return nil
	}
	var j job.Job
	if r.Rules != "" {
		j.Rules, _ = job.ParseRules(r.Rules)
	}
	r.Digest = j.DigestWith(r.MazeHash)
	return nil
}

func scan(stored column.Table[Result], values [][]byte) Result {
	var r Result
	r.OpenSteps = -1
	stored.Scan(&r, values)
	r.Solved = r.Status == Solved
	if !r.Analyze {
		r.OpenSteps = 0
	}
	return r
}

func head(r *Result) db.Head {
	return db.Head{
		Key:    db.Key{Batch: r.Batch, ID: r.ID, Digest: r.Digest},
		Counts: tally.Of(string(r.Status)),
		Bytes:  len(r.Maze) + len(r.Route) + len(r.Meta),
	}
}

// merge returns the row of a job that has two results, and whether it differs from the first.
func merge(first, later *Result) (Result, bool) {
	switch {
	case first.Status == Failed && (later.Status != Failed || later.Maze != ""):
		return *later, true
	case first.Status.Answered() && !first.Analyze && later.Status.Answered() && later.Analyze:
		merged := *first
		merged.Analyze, merged.NeededKeys, merged.OpenSteps = true, later.NeededKeys, later.OpenSteps
		return merged, true
	}
	return *first, false
}
