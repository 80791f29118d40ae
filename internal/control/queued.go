package control

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mazeq/mazeq/internal/queue"
)

// ErrNoQueue is the error of a question that only NATS can answer.
var ErrNoQueue = errors.New("only NATS knows which jobs are still queued; set NATS_URL too")

// queuedIn returns about how many jobs each batch has in a survey's piles. Unlike
// [PendingOf], it reads the messages whose subjects name no batch. If one batch
// is all that is wanted, it stops at its first job there.
func (c Control) queuedIn(ctx context.Context, survey queue.Survey, wanted string) (jobs map[string]int64, err error) {
	jobs = map[string]int64{}
	for _, pile := range survey.Piles {
		if pile.Batch != "" && pile.Jobs > 0 && pile.DoneUpTo < survey.Last.Sequence {
			jobs[pile.Batch] += int64(pile.Messages) * int64(pile.Jobs)
		}
	}
	for _, pile := range survey.Piles {
		if pile.Batch == "" && jobs[wanted] == 0 && err == nil {
			err = c.Queue.Peek(ctx, pile, survey.Last.Sequence, func(batch string) bool {
				jobs[batch]++
				return batch != wanted
			})
		}
	}
	return jobs, err
}

func only(survey queue.Survey, keep func(queue.Pile) bool) queue.Survey {
	survey.Piles = slices.DeleteFunc(slices.Clone(survey.Piles), func(p queue.Pile) bool { return !keep(p) })
	return survey
}

// ackTime is how long a message may stay in the stream once its jobs have their rows.
const ackTime = 2 * time.Second

// hasQueued reports whether a batch has jobs in some piles.
func (c Control) hasQueued(ctx context.Context, batch string, among func(queue.Pile) bool) (bool, error) {
	if c.Queue == nil {
		return false, ErrNoQueue
	}
	for start := time.Now(); ; time.Sleep(ackTime / 20) {
		survey, err := c.Queue.Survey(ctx)
		if err != nil {
			return false, err
		}
		jobs, err := c.queuedIn(ctx, only(survey, among), batch)
		inHand := slices.ContainsFunc(survey.Depths, func(d queue.Depth) bool { return d.Leased > 0 })
		if err != nil || jobs[batch] == 0 || !inHand || time.Since(start) > ackTime {
			return jobs[batch] > 0, err
		}
	}
}
