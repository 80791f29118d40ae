package control

import (
	"context"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
)

// A Gate says what fails a command, beyond invalid and failed jobs. It passes
// only on what it knows to be good.
type Gate struct {
	Unsolvable bool // a maze with no route
	Losable    bool // a maze that is not shown to be won by all play
	Wrong      bool // an answer that is not correct, or no answer at all
}

// Any reports whether the gate was asked for anything.
func (g Gate) Any() bool { return g != Gate{} }

// AskFor makes each job ask for what the gate needs to know of it.
func (g Gate) AskFor(source job.Source) job.Source {
	if !g.Losable {
		return source
	}
	return func(emit func(job.Job) error) error {
		return source(func(j job.Job) error {
			j.Analyze = true
			return emit(j)
		})
	}
}

// A Fault is a kind of finding that stops a gate.
type Fault int

// The faults.
const (
	Unanswered Fault = iota // invalid or failed
	Unsolvable
	Unwinnable // unsolvable, under Losable alone
	Losable
	MaybeLosable
	Incorrect
	NoAnswers
)

// A Finding is a fault, with how many results have it.
type Finding struct {
	Fault Fault
	Count int64
}

// Judge returns what stops the gate among some results. Where those are the jobs
// of one command, their batches can show that a fault is only in earlier versions.
func (g Gate) Judge(c job.Counts, batches ...db.Summary) (findings []Finding) {
	var latest, outdated job.Counts
	for _, s := range batches {
		latest, outdated = latest.Plus(s.Counts), outdated.Plus(s.Outdated())
	}
	if n := c.Invalid + c.Failed; n > 0 {
		findings = append(findings, Finding{Unanswered, n})
	}
	for _, check := range []struct {
		fault Fault
		asked bool
		count func(job.Counts) int64
	}{
		{Unsolvable, g.Unsolvable, func(c job.Counts) int64 { return c.Unsolvable }},
		{Unwinnable, g.Losable && !g.Unsolvable, func(c job.Counts) int64 { return c.Unsolvable }},
		{Losable, g.Losable, func(c job.Counts) int64 { return c.Losable }},
		{MaybeLosable, g.Losable, job.Counts.MaybeLosable},
		{Incorrect, g.Wrong, func(c job.Counts) int64 { return c.Answers - c.Correct }},
	} {
		superseded := check.count(latest) == 0 && check.count(outdated) > 0
		if n := check.count(c); check.asked && n > 0 && !superseded {
			findings = append(findings, Finding{check.fault, n})
		}
	}
	if g.Wrong && (c.Answers == 0 || latest.Answers == 0 && outdated.Answers > 0) {
		findings = append(findings, Finding{Fault: NoAnswers})
	}
	return findings
}

// A Gap is why the rows of a batch may not be all of its input. It is empty if they are.
type Gap string

// The gaps.
const (
	Queued  Gap = "still has jobs queued"
	Dropped Gap = "lost jobs to a cancel or an interruption, and no whole input has been sent to it since"
	Partial Gap = "has part of an input that was cut short, or is still being sent"
	Deleted Gap = "lost rows to a delete meanwhile"
)

// GapIn says whether a batch's rows can be judged as they are. Ask before reading them.
func (c Control) GapIn(ctx context.Context, batch string) (Gap, error) {
	return c.gapIn(ctx, batch, func(queue.Pile) bool { return true })
}

// GapAfterWait is GapIn for a batch that [Control.Wait] has returned for. Jobs
// sent since do not count, but those that it could not see do.
func (c Control) GapAfterWait(ctx context.Context, batch string) (Gap, error) {
	return c.gapIn(ctx, batch, func(p queue.Pile) bool { return p.Batch == "" && p.Queue != c.Queue.Name() })
}

func (c Control) gapIn(ctx context.Context, batch string, among func(queue.Pile) bool) (Gap, error) {
	// In this order, since a cancel is recorded before its messages go.
	if queued, err := c.hasQueued(ctx, batch, among); err != nil {
		return "", err
	} else if queued {
		return Queued, nil
	}
	known, err := c.DB.Cancels(ctx, new(db.Cancels))
	if _, dropped := known.Dropped(batch); dropped || err != nil {
		return Dropped, err
	}
	if unfinished, err := c.DB.HasUnfinishedInput(ctx, batch); unfinished || err != nil {
		return Partial, err
	}
	return "", nil
}
