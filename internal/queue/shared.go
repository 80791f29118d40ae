package queue

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/mazeq/mazeq/internal/job"
)

// urgentEvery is how long an empty urgent lane is taken to stay so.
const urgentEvery = 100 * time.Millisecond

// shared is the Source of a queue's durable consumers, which all its workers share.
type shared struct {
	queue   *Queue
	pullers [len(lanes)]*puller // urgent first
	urgent  *puller
	ended   chan struct{} // some request has
	lease   time.Duration

	noUrgentUntil atomic.Int64
}

func (q *Queue) openShared(ctx context.Context, receive func(*Message)) (Source, error) {
	s := &shared{queue: q, ended: make(chan struct{}, 1)}
	for i, l := range lanes {
		p := &puller{queue: q, lane: l, ended: s.ended}
		p.deliver = func(msg *nats.Msg, about *nats.MsgMetadata) {
			stamp := job.Stamp{Sequence: about.Sequence.Stream, UnixNano: about.Timestamp.UnixNano()}
			receive(newMessage(q, msg, stamp, int(about.NumDelivered), lease{msg, p}))
		}
		s.pullers[i] = p
	}
	s.urgent = s.pullers[0]
	if err := s.setUp(ctx); err != nil {
		return nil, err
	}
	s.lease = s.urgent.config.AckWait
	for _, p := range s.pullers {
		if err := p.listen(); err != nil {
			s.Close()
			return nil, q.explain("subscribe", err)
		}
	}
	return s, nil
}

func (s *shared) setUp(ctx context.Context) error {
	configs, err := s.queue.ensureConsumers(ctx)
	if err != nil {
		return err
	}
	for _, p := range s.pullers {
		p.configure(configs[p.lane])
	}
	return nil
}

func (s *shared) Pull(ctx context.Context, n int) error {
	err := s.pull(ctx, n)
	if err == nil || ctx.Err() != nil {
		return err
	}
	// The server may have come back without a stream or a consumer, or with other limits.
	return cmp.Or(s.setUp(ctx), s.queue.explain("pull", err))
}

// pull takes from the first lane that has messages. It leaves a request standing
// at each empty one, which then costs nothing until that request ends.
func (s *shared) pull(ctx context.Context, n int) error {
	for _, p := range s.pullers {
		got, err := p.fetch(ctx, n)
		if got || err != nil {
			return err
		}
		p.stand()
	}
	select {
	case <-s.ended:
	case <-ctx.Done():
	}
	return nil
}

func (s *shared) PullUrgent(ctx context.Context) {
	if time.Now().UnixNano() < s.noUrgentUntil.Load() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if got, _ := s.urgent.fetch(ctx, 1); !got { // Pull reports any trouble
		s.noUrgentUntil.Store(time.Now().Add(urgentEvery).UnixNano())
	}
}

func (s *shared) Lease() time.Duration { return s.lease }

func (s *shared) Close() {
	for _, p := range s.pullers {
		p.close()
	}
}

// A lease is the Hold on a message from a consumer. It writes its own replies,
// since the client's would refuse all that follow an offer.
type lease struct {
	msg    *nats.Msg
	puller *puller
}

func (l lease) reply(text string) { _ = l.puller.queue.conn.Publish(l.msg.Reply, []byte(text)) }

func (l lease) Extend()             { l.reply("+WPI") }
func (l lease) Drop()               {}
func (l lease) ack(context.Context) { l.reply("+ACK") }

func (l lease) Offer(delay time.Duration) {
	if delay == 0 {
		l.reply("-NAK")
	} else {
		l.reply(fmt.Sprintf(`-NAK {"delay": %d}`, delay))
	}
}

func (l lease) Wanted(ctx context.Context) bool {
	own := 0
	if l.puller.asking() {
		own = 1
	}
	info, err := l.puller.queue.consumerInfo(ctx, l.puller.lane)
	return err == nil && info.NumWaiting > own
}
