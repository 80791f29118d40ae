package store

import "github.com/mazeq/mazeq/internal/job"

// own returns the result as the rest of mazeq has it.
func (r Result) own() job.Result {
	if r.Cost == 0 {
		r.Cost = float64(r.Steps)
	}
	return job.Result{
		Batch: r.Batch, ID: r.ID, Meta: r.Meta, Sample: r.Sample, Status: job.Status(r.Status), Result: r.Result, Analyze: r.Analyze, AnyRoute: r.AnyRoute,
		HasAnswer: r.HasAnswer, Answer: r.Answer, Missing: r.Missing, Grading: r.Grading, Grade: r.Grade, Repair: job.Repair(r.Repair),
		Maze: r.Maze, Rules: r.Rules, Height: r.Height, Width: r.Width, MazeHash: r.MazeHash,
		Worker: r.Worker, SolveTime: r.SolveTime, SubmittedAt: r.SubmittedAt, FinishedAt: r.FinishedAt, Digest: r.Digest,
	}
}

func public(r job.Result) Result {
	return Result{
		Batch: r.Batch, ID: r.ID, Meta: r.Meta, Sample: r.Sample, Status: Status(r.Status), Result: r.Result, Analyze: r.Analyze, AnyRoute: r.AnyRoute,
		HasAnswer: r.HasAnswer, Answer: r.Answer, Missing: r.Missing, Grading: r.Grading, Grade: r.Grade, Repair: Repair(r.Repair),
		Maze: r.Maze, Rules: r.Rules, Height: r.Height, Width: r.Width, MazeHash: r.MazeHash,
		Worker: r.Worker, SolveTime: r.SolveTime, SubmittedAt: r.SubmittedAt, FinishedAt: r.FinishedAt, Digest: r.Digest,
	}
}
