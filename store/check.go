package store

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/maze/answer"
)

// checked returns a caller's result as a worker would have made it. It refuses
// what Postgres would take, but would spoil the counts, the views or the key.
func checked(r job.Result) (job.Result, error) {
	if !slices.Contains([]Status{Solved, Unsolvable, Invalid, Failed}, Status(r.Status)) {
		return r, fmt.Errorf("the status %q is not solved, unsolvable, invalid or failed", r.Status)
	}
	if r.Grade.Verdict != "" && !slices.Contains(job.Verdicts, r.Grade.Verdict) {
		return r, fmt.Errorf("%q is no verdict", r.Grade.Verdict)
	}
	if err := job.CheckAim(r.Repair.Aim); err != nil {
		return r, err
	} else if edits := len(r.Repair.List()); edits != r.Repair.Count {
		return r, fmt.Errorf("the repair's Count is %d, but its Edits are JSON for %d", r.Repair.Count, edits)
	}
	if r.Maze != "" {
		r.MazeHash = job.Hash(r.Maze)
	} else if _, err := hex.DecodeString(r.MazeHash); err != nil {
		return r, fmt.Errorf("the MazeHash %q is not hex", r.MazeHash)
	}
	if r.Rules != "" {
		rules, err := job.ParseRules(r.Rules)
		if err != nil {
			return r, err
		}
		r.Rules = rules.JSON
	}
	r.HasAnswer = r.HasAnswer || r.Answer != ""
	if r.Missing && r.HasAnswer {
		return r, errors.New("the result has an answer, and also says that its answer is missing")
	}
	grading, err := job.ParseGrading(r.Grading)
	if err != nil {
		return r, err
	} else if !r.Graded() {
		grading = nil
	}
	r.Grading, r.Grade.Accepted = grading.String(), answer.Grading(grading.Fields()).Accepts(string(r.Grade.Verdict))
	if !(r.Cost >= 0 && r.Cost <= math.MaxFloat64) {
		return r, fmt.Errorf("the cost %v is not a number from 0", r.Cost)
	}
	if r.Sample < 0 || r.Sample > job.MaxSample {
		return r, fmt.Errorf("the sample %d is not from 1 to %d", r.Sample, job.MaxSample)
	}
	return r, nil
}
