package db

import (
	"encoding/hex"
	"time"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A Head is what saving needs to know of a result.
type Head struct {
	Key
	Brief
	Counts job.Counts
	SentAt time.Time
	Bytes  int // of its long texts

	MetaIsFree bool // its meta is no part of the digest, so that of the last sending holds
}

// A Key is a job's identity.
type Key struct {
	Batch, ID string
	Digest    job.Digest
}

// headOf takes a result that has its digest.
func headOf(r *job.Result) Head {
	return Head{
		Key:    Key{Batch: r.Batch, ID: r.ID, Digest: r.Digest},
		Counts: r.Counts(),
		Brief:  briefOf(r),
		SentAt: r.SubmittedAt,
		Bytes:  len(r.Maze) + len(r.Route) + len(r.Meta) + len(r.Answer) + len(r.Repair.Maze),

		MetaIsFree: !r.Graded(),
	}
}

func briefOf(r *job.Result) Brief {
	level := r.Version()
	b := Brief{Version: [8]byte(level[:]), Steps: -1, TrapSteps: -1, Status: string(r.Status), Repair: repairKindOf(r)}
	_, _ = hex.Decode(b.Maze[:], []byte(r.MazeHash[:min(len(r.MazeHash), 2*len(b.Maze))])) // it was checked
	if r.Status != job.Solved {
		b.Code = string(r.Code)
	} else if !r.MaybeLonger {
		b.Steps = int32(r.Steps)
	}
	if r.Status == job.Solved && r.Analyze && r.Losable && !r.Unknown.Has(solver.FactTrap) {
		b.TrapSteps = int32(r.TrapSteps)
	}
	if r.Graded() {
		b.Verdict, b.Form = string(r.Grade.Verdict), formOf(r)
	}
	return b
}
