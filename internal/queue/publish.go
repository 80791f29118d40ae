package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/mazeq/mazeq/internal/group"
	"github.com/mazeq/mazeq/internal/job"
)

const (
	ticketHeader = "Mazeq-Ticket"
	headerRoom   = 256 // the server's limit on a payload counts its headers
	inFlight     = 8   // messages, so at most 8 MiB
)

// A Publisher queues jobs. A job is accepted once JetStream has acknowledged
// its message. A message whose fate is unknown is sent again, which is safe
// because a job that arrives twice gets one row.
type Publisher struct {
	Queue *Queue

	// Submission, unless zero, asks workers for a receipt for each message.
	Submission [16]byte

	// Patience is how long NATS may be out of reach. A full stream is waited
	// for without limit.
	Patience time.Duration

	// Stalled is told, again and again, why publishing cannot go on.
	Stalled func(error)

	accepted atomic.Int64
	messages int32
}

// Accepted returns how many jobs JetStream has acknowledged so far.
func (p *Publisher) Accepted() int64 { return p.accepted.Load() }

// Publish queues all the jobs of a source. If the source fails, the jobs that
// it gave until then are queued all the same.
func (p *Publisher) Publish(ctx context.Context, source job.Source) error {
	sends, sendCtx := errgroup.WithContext(ctx)
	sends.SetLimit(inFlight)
	err := group.Split(sendCtx, source, func(group []job.Job) error { return p.send(sendCtx, sends, group) })
	if sendErr := sends.Wait(); sendErr != nil {
		return sendErr
	}
	return err
}

func (p *Publisher) send(ctx context.Context, sends *errgroup.Group, group []job.Job) error {
	frame := encodeFrame(group)
	fits := len(frame) <= p.maxPayload()
	if half := len(group) / 2; !fits && half > 0 {
		if err := p.send(ctx, sends, group[:half]); err != nil {
			return err
		}
		return p.send(ctx, sends, group[half:])
	}

	msg := &nats.Msg{Subject: p.Queue.subject(), Data: frame}
	if p.Submission != [16]byte{} {
		msg.Header = nats.Header{ticketHeader: {fmt.Sprintf("%x %d", p.Submission, p.messages)}}
	}
	p.messages++
	accept := func(err error) error {
		if err == nil {
			p.accepted.Add(int64(len(group)))
		}
		return err
	}
	if !fits { // one at a time, to bound memory
		return accept(p.sendInParts(ctx, msg, &group[0]))
	}
	sends.Go(func() error {
		_, err := p.publish(ctx, msg)
		return accept(err)
	})
	return nil
}

// maxPayload stays within the default limit, so that workers' memory does not
// depend on the server's settings.
func (p *Publisher) maxPayload() int {
	return int(min(p.Queue.conn.MaxPayload(), 1<<20)) - headerRoom
}

// publish sends one message until it is acknowledged, and returns its sequence.
func (p *Publisher) publish(ctx context.Context, msg *nats.Msg) (uint64, error) {
	heard := time.Now()
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		attempt, cancel := context.WithTimeout(ctx, requestTimeout)
		ack, err := p.Queue.js.PublishMsg(attempt, msg, jetstream.WithRetryAttempts(0))
		cancel()
		switch {
		case err == nil:
			return ack.Sequence, nil
		case ctx.Err() != nil:
			return 0, context.Cause(ctx)
		case isFull(err):
			if err := p.checkFits(ctx, msg); err != nil {
				return 0, err
			}
			heard = time.Now()
			err = fmt.Errorf("the queue is full, so workers must make room (%w)", err)
		case errors.Is(err, jetstream.ErrNoStreamResponse):
			err = cmp.Or(p.Queue.EnsureStreams(ctx), p.Queue.explain("publish", err))
		default:
			err = p.Queue.explain("publish", err)
		}
		if time.Since(heard) > p.Patience && !isFull(err) || errors.Is(err, nats.ErrPermissionViolation) {
			return 0, err
		}
		p.Stalled(err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return 0, context.Cause(ctx)
		}
	}
}

// isFull recognises the limit of the stream, of the account and of the server.
func isFull(err error) bool {
	const accountLimit, serverLimit, storeFailed = 10002, 10023, 10077
	e, ok := errors.AsType[*jetstream.APIError](err)
	return ok && (e.ErrorCode == accountLimit || e.ErrorCode == serverLimit ||
		e.ErrorCode == storeFailed && strings.Contains(e.Description, "maximum"))
}

// checkFits refuses to wait for room that an empty stream would not have.
func (p *Publisher) checkFits(ctx context.Context, msg *nats.Msg) error {
	stream, err := p.Queue.js.Stream(ctx, Stream)
	if err != nil {
		return nil //nolint:nilerr // the next publish finds out what is wrong
	}
	if limit := stream.CachedInfo().Config.MaxBytes; limit > 0 && int64(len(msg.Data)+headerRoom) > limit {
		return fmt.Errorf("the stream's limit of %d bytes is less than one message of %d; raise it with mazeq migrate --max-queued", limit, len(msg.Data))
	}
	return nil
}
