package db

import (
	"fmt"
	"slices"

	"github.com/mazeq/mazeq/internal/job"
)

// Cancels are what the log says at one moment. The zero value has none.
type Cancels struct {
	last        int64
	batches     map[string][]job.Stamp // more than one if the stream was made again
	submissions map[job.Submission]bool
	replacing   map[string][]*replacement // in the order in which they began
	drops       map[string]drop
}

// A replacement is the jobs of one batch in a submission that is to take its place.
type replacement struct {
	submission job.Submission
	began      int64
	state      EntryKind // Stage, swap or Abandon
	swapped    bool      // at some time
}

type drop struct {
	number, jobs int64
	at           job.Stamp
}

func (c *Cancels) apply(e Entry) {
	switch e.Kind {
	case Cancel, swap:
		if e.Batch == "" {
			c.submissions[e.Submission] = true
			return
		}
		c.batches[e.Batch] = append(slices.DeleteFunc(c.batches[e.Batch], e.Through.Covers), e.Through)
		c.overtake(e)
	case Stage, Abandon:
		if r := c.replacementFor(e); r.state != swap {
			r.state = e.Kind
		}
	case Drop:
		lost := c.drops[e.Batch]
		if e.Through.UnixNano >= lost.at.UnixNano { // an interrupted input tells when it began, which may be before a cancel
			lost.at = e.Through
		}
		c.drops[e.Batch] = drop{c.last, lost.jobs + e.Jobs, lost.at}
	case Mend:
		if c.drops[e.Batch].at == e.Through {
			delete(c.drops, e.Batch)
		}
	}
}

// overtake ends the replacements of a batch: all of them for a cancel, and for
// a swap those that began before it. So of several at once, the last to begin remains.
func (c *Cancels) overtake(e Entry) {
	var winner *replacement
	if e.Kind == swap {
		winner = c.replacementFor(e)
		winner.state, winner.swapped = swap, true
		delete(c.drops, e.Batch)
	}
	for _, r := range c.replacing[e.Batch] {
		if r == winner {
			return
		}
		r.state = Abandon
	}
}

// replacementFor allows for a Stage that has been tidied away, and so was the earliest.
func (c *Cancels) replacementFor(e Entry) *replacement {
	r := c.replacement(e.Batch, e.Submission)
	if r == nil {
		r = &replacement{submission: e.Submission, began: e.Through.UnixNano}
		at := 0
		if e.Kind == Stage {
			at = len(c.replacing[e.Batch])
		}
		c.replacing[e.Batch] = slices.Insert(c.replacing[e.Batch], at, r)
	}
	return r
}

func (c *Cancels) replacement(batch string, submission job.Submission) *replacement {
	for _, r := range slices.Backward(c.replacing[batch]) {
		if r.submission == submission {
			return r
		}
	}
	return nil
}

// Covers reports whether a job of a batch is cancelled, given its message.
func (c *Cancels) Covers(batch string, submission job.Submission, message job.Stamp) bool {
	if r := c.replacement(batch, submission); r != nil {
		return r.state == Abandon || c.submissions[submission]
	}
	return c.submissions[submission] || slices.ContainsFunc(c.batches[batch], func(through job.Stamp) bool { return through.Covers(message) })
}

// stagedPrefix starts the name of a batch that no view shows.
const stagedPrefix = "\x01staged "

func stagedName(submission job.Submission) string {
	return fmt.Sprintf("%s%x", stagedPrefix, submission)
}

func (c *Cancels) isStaged(batch string, submission job.Submission) bool {
	r := c.replacement(batch, submission)
	return r != nil && r.state == Stage && !c.submissions[submission]
}

// Destination returns the name under which to store a job that is not cancelled.
func (c *Cancels) Destination(batch string, submission job.Submission) string {
	if c.isStaged(batch, submission) {
		return stagedName(submission)
	}
	return batch
}

// stagedBefore returns the entries that abandon each replacement that began before a time and is not finished.
func (c *Cancels) stagedBefore(unixNano int64, now job.Stamp) (entries []Entry) {
	for batch, all := range c.replacing {
		for _, r := range all {
			if r.began < unixNano && c.isStaged(batch, r.submission) {
				entries = append(entries, Entry{Kind: Abandon, Batch: batch, Submission: r.submission, Through: now})
			}
		}
	}
	return entries
}

// Dropped reports whether a cancel has taken jobs from a batch, with no whole
// input since. Their number is a rough one, and 0 if it is not known.
func (c *Cancels) Dropped(batch string) (jobs int64, dropped bool) {
	lost, dropped := c.drops[batch]
	return lost.jobs, dropped
}
