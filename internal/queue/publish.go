package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/job/group"
)

const (
	// Messages are sent ahead of their acks, but only as many as the link moves
	// in windowTime. More would hold up pings, and time out while they queue.
	window     = 8
	windowTime = 2 * time.Second

	// maxSplit is how many batches of one group get messages of their own.
	maxSplit = 16
)

// A Publisher queues jobs. A job is accepted once JetStream has acknowledged
// its message. A message whose fate is unknown is sent again, which is safe
// because a job that arrives twice gets one row.
type Publisher struct {
	Queue      *Queue
	Submission job.Submission
	Urgent     bool
	Receipts   bool // asks workers for one for each message
	Seal       bool // tells workers if the source is accepted whole
	Own        *Own // if set, along with Receipts, it is told of each message

	// Patience is how long NATS may be out of reach. A full stream is waited
	// for without limit.
	Patience time.Duration

	// Stalled is told, again and again, why publishing cannot go on.
	Stalled func(error)

	// Accepted is told of each message, from many goroutines.
	Accepted func(message int32, sequence uint64, jobs []job.Job)

	messages int32
	sends    *errgroup.Group
	window   *semaphore.Weighted
	failed   atomic.Pointer[error] // set before its place in the window is freed
	flights  flights
	account  account
}

// Publish queues all the jobs of a source. If the source fails, the jobs that
// it gave until then are queued all the same.
func (p *Publisher) Publish(ctx context.Context, source job.Source) error {
	err := p.persist(ctx, func() error {
		began, err := p.Queue.Stamp(ctx)
		p.account.begin(began)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			return cmp.Or(p.Queue.EnsureStreams(ctx), err)
		}
		return err
	})
	if err != nil {
		return err
	}
	sends, sending := errgroup.WithContext(ctx)
	p.sends, p.window = sends, semaphore.NewWeighted(window)
	err = group.Split(sending, p.account.of(source), func(jobs []job.Job) error { return p.sendGroup(sending, jobs) })
	if err := cmp.Or(sends.Wait(), err); err != nil || !p.Seal || p.account.sealed {
		return err
	}
	return p.sendSeals(ctx)
}

// sendGroup gives each batch a message of its own, unless there are many.
func (p *Publisher) sendGroup(ctx context.Context, jobs []job.Job) error {
	batches := batchesOf(jobs)
	if len(batches) > maxSplit {
		return p.send(ctx, "", jobs)
	} else if len(batches) == 1 {
		return p.send(ctx, batches[0], jobs)
	}
	for _, batch := range batches {
		part := slices.DeleteFunc(slices.Clone(jobs), func(j job.Job) bool { return j.Batch != batch })
		if err := p.send(ctx, batch, part); err != nil {
			return err
		}
	}
	return nil
}

// batchesOf stops counting past maxSplit.
func batchesOf(jobs []job.Job) (batches []string) {
	for i := 0; i < len(jobs) && len(batches) <= maxSplit; i++ {
		if !slices.Contains(batches, jobs[i].Batch) {
			batches = append(batches, jobs[i].Batch)
		}
	}
	return batches
}

func (p *Publisher) lane() lane {
	if p.Urgent {
		return laneUrgent
	}
	return laneOrdinary
}

func (p *Publisher) send(ctx context.Context, batch string, jobs []job.Job) error {
	frame := EncodeFrame(jobs)
	large := len(frame) > p.Queue.maxPayload()
	if half := len(jobs) / 2; large && half > 0 {
		if err := p.send(ctx, batch, jobs[:half]); err != nil {
			return err
		}
		return p.send(ctx, batch, jobs[half:])
	}

	sealing := p.account.add(jobs) && p.Seal && len(p.account.batches) <= maxSealed
	if sealing {
		sealed := appendSeal(frame, p.Whole())
		if sealing = large || len(sealed) <= p.Queue.maxPayload(); sealing {
			frame, p.account.sealed = sealed, true
		}
	}
	if sealing || p.flights.supersededBy(jobs) {
		if err := p.settle(ctx); err != nil {
			return err
		}
	}

	to := address{p.lane(), p.Queue.config.Name, Label{batch, p.Submission, len(jobs)}, large}
	msg := &nats.Msg{Subject: to.String(), Data: frame}
	ticket := Ticket{p.Submission, p.messages}
	p.messages++
	if p.Receipts {
		msg.Header = ticket.header()
	}
	if p.Own != nil {
		msg.Header.Set(ownHeader, "true")
	}
	accept := func(sequence uint64, err error) error {
		if err != nil {
			p.failed.Store(&err)
			return err
		}
		p.flights.remove(ticket.Message)
		p.Accepted(ticket.Message, sequence, jobs)
		if p.Own != nil {
			p.Own.add(sequence)
		}
		return nil
	}
	if large { // one at a time, to bound memory
		return accept(p.sendInParts(ctx, msg, &jobs[0]))
	}

	share := min(window, 1+int64(window*p.Queue.uplink.Expect(len(frame))/windowTime))
	if err := p.window.Acquire(ctx, share); err != nil {
		return context.Cause(ctx)
	}
	p.flights.add(ticket.Message, jobs)
	p.sends.Go(func() error {
		defer p.window.Release(share)
		return accept(p.publish(ctx, msg))
	})
	return nil
}
