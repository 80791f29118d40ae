package queue

import (
	"context"

	"github.com/nats-io/nats.go/jetstream"
)

// Tidy removes what crashes leave in the streams: messages that were acked as
// the server died, and the parts of large jobs whose submitter or worker did.
func (q *Queue) Tidy(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 4*requestTimeout)
	defer cancel()
	return q.explain("tidy the streams", q.tidy(ctx))
}

func (q *Queue) tidy(ctx context.Context) error {
	stream, err := q.js.Stream(ctx, Stream)
	if err != nil {
		return err
	}
	consumer, err := stream.Consumer(ctx, q.config.Name)
	if err != nil {
		return err
	}
	info, err := stream.Info(ctx)
	if err != nil {
		return err
	}
	if floor := consumer.CachedInfo().AckFloor.Stream; info.State.Msgs > 0 && info.State.FirstSeq <= floor {
		if err := stream.Purge(ctx, jetstream.WithPurgeSubject(q.subject()), jetstream.WithPurgeSequence(floor+1)); err != nil {
			return err
		}
	}
	return q.dropOrphans(ctx, info, orphanAge)
}
