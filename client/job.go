package client

import (
	"fmt"
	"iter"

	"github.com/mazeq/mazeq/internal/input"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/solver"
)

// A Job is one maze to solve. One that is at fault still gets a row, which is
// invalid and gives the reason.
type Job struct {
	// ID names the job within its batch. Default: the hash of the maze.
	ID string

	// Maze has a line for each row.
	Maze string

	// Rules say what its symbols mean; see [solver.Preset]. Default: "classic".
	Rules solver.Rules

	// Meta is any JSON, to be stored with the result. Default: none.
	Meta string

	// Analyze also asks for needed keys, traps and measures of difficulty.
	Analyze bool

	// AnyRoute settles for any winning route where a shortest is not quickly found.
	AnyRoute bool

	// Repair also asks for the fewest edits that make the maze meet an aim. Default: none.
	Repair solver.Aim

	// Answer is a route, a count or "no route", to be graded. Default: none.
	Answer *string

	// Missing says that an answer was expected and there is none. The job then
	// counts among the answers, with the verdict "missing". Leave Answer nil.
	Missing bool

	// Grading says how the answer is read and judged. A batch that is sent again
	// with another counts only the newer.
	Grading solver.Grading

	// Sample tells jobs apart that are otherwise the same, and counts from 1.
	// Default: the identical answers of one call are numbered in their order.
	Sample int
}

func source(batch string, jobs iter.Seq[Job]) job.Source {
	return func(emit func(job.Job) error) error {
		rules := rulebook{}
		for given := range jobs {
			j := job.Job{Batch: batch, ID: given.ID, Maze: given.Maze, Meta: given.Meta, Missing: given.Missing, Sample: given.Sample}
			j.Analyze, j.AnyRoute, j.Repair = given.Analyze, given.AnyRoute, given.Repair
			if given.Answer != nil {
				j.Answer = new(*given.Answer) // the caller may reuse its variable
			}
			j.Rules, j.Fault = rules.compile(given.Rules)
			if j.Fault == nil {
				j.Maze, j.Fault = input.Maze(j.Maze, j.Rules)
			}
			var err error
			if j.Grading, err = job.NewGrading(given.Grading); err != nil {
				j.MarkInvalid(job.NewFault(job.BadJob, fmt.Sprintf("%q", given.Grading), "%v", err))
			}
			input.Complete(&j)
			if err := emit(j); err != nil {
				return err
			}
		}
		return nil
	}
}

// A rulebook saves compiling the same rules for each of a million jobs.
type rulebook map[solver.Rules]*job.Rules

const maxRulebook = 256

func (book rulebook) compile(given solver.Rules) (*job.Rules, *job.Fault) {
	if given == (solver.Rules{}) {
		return job.Classic(), nil
	}
	if rules := book[given]; rules != nil {
		return rules, nil
	}
	rules, err := job.NewRules(given)
	if err != nil {
		return nil, job.NewFault(solver.BadRules, fmt.Sprintf("%q", given), "%v", err)
	}
	if len(book) == maxRulebook {
		clear(book)
	}
	book[given] = rules
	return rules, nil
}
