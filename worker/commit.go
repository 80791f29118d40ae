package worker

import (
	"context"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/queue"
	"github.com/mazeq/mazeq/internal/retry"
)

const (
	maxCommitPieces = 1024
	maxCommitBytes  = 8 << 20
)

// A writer stores results, and acks the messages that they complete.
type writer struct {
	hand      *hand
	ledger    *ledger
	sharer    sharer
	backlog   backlog
	link      *retry.Link // to Postgres
	committed func([]job.Result, time.Duration)
}

// commit saves whatever is ready as one group, with no timer: a lone job goes
// at once, and under load a group is what was solved during the last commit.
// It fails only when ctx ends, and then the shift hands the messages back.
func (w writer) commit(ctx context.Context, solved <-chan *piece) {
	var results []job.Result
	for first := range solved {
		group, start := takeReady(first, solved), time.Now()
		counts, err := w.saveGroup(ctx, group, &results)
		if err == nil {
			w.committed(results, time.Since(start))
			_ = w.settle(ctx, group, counts)
		}
		clear(results)
		w.backlog.release(group)
	}
}

func takeReady(first *piece, solved <-chan *piece) []*piece {
	group := []*piece{first}
	for bytes := first.room; bytes < maxCommitBytes && len(group) < maxCommitPieces; {
		select {
		case p, open := <-solved:
			if !open {
				return group
			}
			group, bytes = append(group, p), bytes+p.room
		default:
			return group
		}
	}
	return group
}

// settle does the bookkeeping for a group whose results are stored. counts has
// those of each outcome, in order.
func (w writer) settle(ctx context.Context, group []*piece, counts []job.Counts) error {
	var receipts []db.Receipt
	var inputs []db.Input
	complete := make([]bool, len(group))
	for i, p := range group {
		total, err := w.record(ctx, p, counts[:len(p.outcomes)])
		if err != nil {
			return err
		}
		counts, complete[i] = counts[len(p.outcomes):], total != nil
		if complete[i] {
			inputs = p.appendInputs(inputs)
		}
		// A message that lost jobs to a cancel gets no receipt, which is how its submitter learns of that.
		if total != nil && total.Total() == int64(len(p.jobs)) && p.Ticket != (queue.Ticket{}) {
			receipts = append(receipts, db.Receipt{Submission: p.Ticket.Submission, Message: p.Ticket.Message, Counts: *total})
		}
	}
	// The commit has shown that the cancels are up to date.
	if err := w.ledger.insist(ctx, func() error { return w.ledger.db.NoteInputs(ctx, w.ledger.cancels.Load(), inputs) }); err != nil {
		return err
	}
	if err := w.ledger.insist(ctx, func() error { return w.ledger.db.IssueReceipts(ctx, receipts) }); err != nil {
		return err
	}

	for i, p := range group {
		last := w.hand.saved(p)
		if complete[i] {
			p.Ack(ctx)
			w.hand.release(p.delivery)
		} else if last && p.ctx.Err() == nil { // and so not cut short by a stop
			w.sharer.leave(ctx, p.delivery)
		}
	}
	return nil
}

// record returns the counts of the whole message, or nil if some of its jobs have no row yet.
func (w writer) record(ctx context.Context, p *piece, counts []job.Counts) (total *job.Counts, err error) {
	positions := make([]int, len(p.outcomes))
	for i := range p.outcomes {
		positions[i] = p.outcomes[i].position
		if attempt := p.outcomes[i].blamed; attempt != nil { // so that a retry starts afresh
			if err := w.ledger.insist(ctx, func() error { return w.ledger.db.ClearAttempts(ctx, *attempt) }); err != nil {
				return nil, err
			}
		}
	}
	if len(p.outcomes) == len(p.jobs) && !p.shared.Load() {
		return new(job.Sum(counts)), nil
	}
	err = w.ledger.insist(ctx, func() (err error) {
		total, err = w.ledger.claims.Finish(ctx, p.Stamp, len(p.jobs), positions, counts)
		return err
	})
	return total, err
}
