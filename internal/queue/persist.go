package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/mazeq/mazeq/internal/retry"
)

// headerRoom is kept free, since the server's limit on a payload counts its headers.
const headerRoom = 256

// slowAfter is how long a call may take before Stalled hears of it.
const slowAfter = 4 * time.Second

var (
	errFull = errors.New("the queue is full, so workers must make room")
	errSlow = errors.New("NATS is still taking in what was sent; the link or the server is slow")
)

// maxPayload stays within the default limit, so that workers' memory does not
// depend on the server's settings.
func (q *Queue) maxPayload() int { return int(min(q.conn.MaxPayload(), 1<<20)) - headerRoom }

// publish sends one message until it is acknowledged, and returns its sequence.
func (p *Publisher) publish(ctx context.Context, msg *nats.Msg) (sequence uint64, err error) {
	err = p.persist(ctx, func() (err error) {
		sequence, err = p.Queue.publishOnce(ctx, msg)
		return err
	})
	return sequence, err
}

// persist calls try until it succeeds, or NATS has been failing for Patience.
func (p *Publisher) persist(ctx context.Context, try func() error) error {
	var failingSince time.Time
	return retry.Do(ctx, func() error {
		slow := time.AfterFunc(slowAfter, func() { p.Stalled(errSlow) })
		err := try()
		slow.Stop()
		switch {
		case err == nil:
		case errors.Is(err, errFull):
			failingSince = time.Time{}
		case errors.Is(err, nats.ErrPermissionViolation):
			return retry.Final(err)
		case failingSince.IsZero():
			failingSince = time.Now()
		case time.Since(failingSince) > p.Patience:
			return retry.Final(err)
		}
		return err
	}, p.Stalled)
}

func (q *Queue) publishOnce(ctx context.Context, msg *nats.Msg) (uint64, error) {
	var ack *jetstream.PubAck
	err := q.uplink.Transfer(ctx, len(msg.Data), func(ctx context.Context) (err error) {
		ack, err = q.js.PublishMsg(ctx, msg, jetstream.WithRetryAttempts(0))
		return err
	})
	switch {
	case err == nil:
		return ack.Sequence, nil
	case isFull(err):
		return 0, cmp.Or(q.checkRoom(ctx, len(msg.Data)), fmt.Errorf("%w (%w)", errFull, err))
	case errors.Is(err, jetstream.ErrNoStreamResponse):
		return 0, cmp.Or(q.EnsureStreams(ctx), q.explain("publish", err))
	}
	return 0, q.explain("publish", err)
}

// isFull recognises the limit of the stream, of the account and of the server.
func isFull(err error) bool {
	code := codeOf(err)
	return code == codeAccountFull || code == codeServerFull || code == codeStoreFailed && strings.Contains(err.Error(), "maximum")
}

// checkRoom holds both streams together to the limit of the first. It refuses to
// wait for room that empty streams would not have.
func (q *Queue) checkRoom(ctx context.Context, bytes int) error {
	jobs, err := q.stream(ctx, Stream)
	if err != nil || jobs.CachedInfo().Config.MaxBytes <= 0 {
		return nil //nolint:nilerr // the next publish finds out what is wrong
	}
	limit := jobs.CachedInfo().Config.MaxBytes
	need := int64(bytes + (1+bytes/q.partSize())*headerRoom)
	if need > limit {
		return retry.Final(fmt.Errorf("the queue's limit of %d bytes is less than one job or message of %d; raise it with mazeq migrate --max-queued", limit, need))
	}
	parts, err := q.stream(ctx, PartsStream)
	if err == nil && int64(jobs.CachedInfo().State.Bytes+parts.CachedInfo().State.Bytes)+need > limit {
		return errFull
	}
	return nil
}
