package queue

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
)

// Peek reads the messages of a pile whose subject names no batch, as far as a
// sequence, and tells each the batch of every job until that returns false.
func (q *Queue) Peek(ctx context.Context, pile Pile, through uint64, each func(batch string) bool) error {
	stream, err := q.stream(ctx, Stream)
	for from := pile.DoneUpTo + 1; err == nil; {
		var msg *jetstream.RawStreamMsg
		msg, err = q.get(ctx, stream, from, pile.subject)
		if errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && msg.Sequence > through {
			return nil
		} else if err != nil {
			break
		}
		from = msg.Sequence + 1
		if p, isNone := decodePointer(msg.Data); isNone == nil {
			if !each(p.Batch) {
				return nil
			}
			continue
		}
		var content Frame
		content, err = decode(msg.Data)
		for i := range content.Jobs {
			if !each(content.Jobs[i].Batch) {
				return nil
			}
		}
	}
	return q.explain("read a queued message", err)
}
