package queue

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Tidy removes what crashes leave in the streams: messages that were acked as
// the server died, and the parts of large jobs whose submitter or worker did.
// It returns a time, by the stream's clock, that no message is older than.
func (q *Queue) Tidy(ctx context.Context) (oldest time.Time, err error) {
	stream, err := q.stream(ctx, Stream)
	if err != nil {
		return oldest, q.explain("tidy the streams", err)
	}
	info := stream.CachedInfo()
	oldest = info.TimeStamp
	if info.State.Msgs > 0 {
		oldest = info.State.FirstTime
		for _, l := range lanes {
			err = errors.Join(err, q.dropAcked(ctx, stream, l))
		}
	}
	return oldest, q.explain("tidy the streams", errors.Join(err, q.dropOrphans(ctx, oldest.Add(-orphanAge))))
}

// dropAcked deletes one message at a time, since some servers take the purge of
// one of a consumer's filters for a purge of them all.
func (q *Queue) dropAcked(ctx context.Context, stream jetstream.Stream, l lane) error {
	info, err := q.consumerInfo(ctx, l)
	if err != nil {
		return err
	}
	floor := info.AckFloor.Stream
	for _, filter := range l.filters(q.config.Name) {
		for from := stream.CachedInfo().State.FirstSeq; from <= floor; {
			msg, err := q.get(ctx, stream, from, filter)
			if errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && msg.Sequence > floor {
				break
			} else if err != nil {
				return err
			}
			// A stream that was made again in the meantime has other messages under these sequences.
			if msg.Time.Before(info.TimeStamp) {
				deleteMessage(ctx, stream, msg.Sequence)
			}
			from = msg.Sequence + 1
		}
	}
	return nil
}

// deleteMessage does not report failure, which mostly means that another was quicker.
func deleteMessage(ctx context.Context, stream jetstream.Stream, sequence uint64) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_ = stream.DeleteMsg(ctx, sequence)
}

// dropOrphans removes the parts that began before a time. A pointer follows its
// parts, so none leads to those that are well older than every message.
func (q *Queue) dropOrphans(ctx context.Context, before time.Time) error {
	for {
		stream, err := q.stream(ctx, PartsStream)
		if err != nil {
			return err
		}
		state := stream.CachedInfo().State
		if state.Msgs == 0 || !state.FirstTime.Before(before) {
			return nil
		}
		first, err := q.get(ctx, stream, state.FirstSeq, partsPrefix+"*")
		if err != nil || !first.Time.Before(before) {
			return err
		}
		if err := q.dropParts(ctx, strings.TrimPrefix(first.Subject, partsPrefix)); err != nil {
			return err
		}
	}
}
